package io.github.spanwright.heuristics.streaming.common;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.streaming.Mapping;

/** The algorithm-specific part of a mapper; {@code NamedMapper} adds the common behavior. */
public interface MappingAlgorithm {
  /**
   * Returns a mapping labeled {@code name}, optionally extended with the options that the algorithm
   * selected.
   */
  Mapping map(String name, FeasibleHostFilter hostFilter, Progress progress);

  /** Returns whether a run on the problem is expected to take minutes or more. */
  default boolean isSlowOn(Problem problem) {
    return false;
  }
}
