/** On the module path this declares the heuristic; on the class path, META-INF/services does. */
module example.custom {
  requires transitive io.github.spanwright.heuristics;

  provides io.github.spanwright.heuristics.HeuristicProvider with
      example.Regret;
}
