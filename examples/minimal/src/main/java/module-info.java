/** Delete this file to build on the class path. */
module example.minimal {
  requires io.github.spanwright.heuristics;
}
