package io.github.spanwright.heuristics.streaming;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.SchedulingException;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.heuristics.streaming.common.FeasibleHostFilter;
import io.github.spanwright.heuristics.streaming.common.MappingAlgorithm;
import io.github.spanwright.heuristics.streaming.search.Incumbent;
import io.github.spanwright.heuristics.streaming.search.MappingBranchAndBound;

/**
 * Finds the mapping with the highest frame rate using {@link MappingBranchAndBound}. Rejects a
 * problem with more than {@value #MAX_TASK_COUNT} tasks immediately, and throws if the search does
 * not complete within {@code maxStepCount} steps.
 */
record ExactMapper(long maxStepCount) implements MappingAlgorithm {
  static final int MAX_TASK_COUNT = 64;
  static final int DEFAULT_STEP_COUNT = 200_000_000;

  private static final int MAX_QUICK_TASK_COUNT = 12;
  private static final int MAX_QUICK_POOL_COUNT = 50;

  @Override
  public boolean isSlowOn(Problem problem) {
    return problem.workflow().getTaskCount() > MAX_QUICK_TASK_COUNT
        || problem.platform().getPoolCount() > MAX_QUICK_POOL_COUNT;
  }

  @Override
  public Mapping map(String name, FeasibleHostFilter hostFilter, Progress progress) {
    Problem problem = hostFilter.getProblem();
    int taskCount = problem.workflow().getTaskCount();
    if (taskCount > MAX_TASK_COUNT) {
      throw new SchedulingException(
          "exact maps at most " + MAX_TASK_COUNT + " tasks, not " + taskCount + "; use best");
    }
    Incumbent incumbent = Incumbent.createGreedy(name, hostFilter);
    long lowerBoundTicks = FrameRateBound.computeMinPeriodTicks(hostFilter);
    if (!MappingBranchAndBound.proveOptimality(
        hostFilter, incumbent, lowerBoundTicks, maxStepCount)) {
      throw new SchedulingException(
          "exact found no proof within "
              + maxStepCount
              + " steps; raise exact[steps=N] or use best");
    }
    return incumbent.getMapping();
  }
}
