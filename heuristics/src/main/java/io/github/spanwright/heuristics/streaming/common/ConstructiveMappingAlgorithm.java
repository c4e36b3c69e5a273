package io.github.spanwright.heuristics.streaming.common;

import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.streaming.Mapping;

/**
 * An algorithm that assigns each task once, without backtracking, and may therefore reach a dead
 * end.
 */
@FunctionalInterface
public interface ConstructiveMappingAlgorithm extends MappingAlgorithm {
  /**
   * Returns the platform-wide host index of each task.
   *
   * @throws FeasibleHostFilter.NoFeasibleHostException if earlier assignments leave a task without
   *     a feasible host
   */
  int[] assignHosts(FeasibleHostFilter hostFilter, Progress progress);

  @Override
  default Mapping map(String name, FeasibleHostFilter hostFilter, Progress progress) {
    return Mapping.of(hostFilter.getProblem(), name, hostFilter.runConstruction(this, progress));
  }
}
