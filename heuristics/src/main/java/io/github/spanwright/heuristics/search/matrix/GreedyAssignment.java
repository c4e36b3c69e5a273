package io.github.spanwright.heuristics.search.matrix;

import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.heuristics.bound.prices.PoolDemands;
import io.github.spanwright.heuristics.bound.prices.SoftminDistribution;
import io.github.spanwright.heuristics.search.effort.SearchBudget;
import it.unimi.dsi.fastutil.floats.FloatArrays;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Assigns tasks in order of decreasing cost, each to the earliest available host of the pool that a
 * selector returns.
 */
final class GreedyAssignment {
  static final int NO_POOL = -1;

  private final Problem problem;
  private final SearchBudget budget;
  private final float[] negatedCosts;
  private final long[] availableMicros;
  private final IntHeapPriorityQueue[] hostQueues;
  private double totalCost;

  /**
   * Computes the task costs. They are incomplete and must not be used if {@code budget} is
   * exhausted during construction.
   */
  GreedyAssignment(PoolDemands demands, double[] duals, SearchBudget budget) {
    this.budget = budget;
    problem = demands.problem();
    Platform platform = problem.platform();
    availableMicros = new long[platform.getHostCount()];
    Arrays.setAll(
        availableMicros,
        hostIndex -> problem.getCosts().getAvailableFromMicros(platform.getPoolOfHost(hostIndex)));
    hostQueues = new IntHeapPriorityQueue[duals.length];
    for (int poolIndex = 0; poolIndex < hostQueues.length; poolIndex++) {
      int[] hostIndexes =
          IntStream.range(
                  platform.getFirstHostIndex(poolIndex), platform.getFirstHostIndex(poolIndex + 1))
              .toArray();
      hostQueues[poolIndex] =
          new IntHeapPriorityQueue(
              hostIndexes, (a, b) -> Long.compare(availableMicros[a], availableMicros[b]));
    }
    SoftminDistribution distribution = new SoftminDistribution(demands);
    negatedCosts = new float[demands.getTaskCount()];
    for (int taskIndex = 0;
        taskIndex < negatedCosts.length && budget.trySpend(duals.length / 2);
        taskIndex++) {
      negatedCosts[taskIndex] = (float) -distribution.evaluateTask(taskIndex, duals);
      totalCost += getMinCost(taskIndex);
    }
  }

  /** Returns the task's cost on its minimum-cost pool. */
  double getMinCost(int taskIndex) {
    return -negatedCosts[taskIndex];
  }

  double getTotalCost() {
    return totalCost;
  }

  /** Returns the earliest time at which a host of the pool is available. */
  long getAvailableMicros(int poolIndex) {
    return availableMicros[hostQueues[poolIndex].firstInt()];
  }

  /**
   * Returns whether {@code runMicros}, which is infinite for an ineligible pool, fits the rest of
   * the pool's availability window.
   */
  boolean fitsWindow(int poolIndex, double runMicros) {
    return runMicros <= (double) Micros.MAX
        && getAvailableMicros(poolIndex) + (long) runMicros
            <= Math.min(Micros.MAX, problem.getCosts().getAvailableUntilMicros(poolIndex));
  }

  /**
   * Returns the assignment, or empty if the budget is exhausted or {@code poolSelector} returns
   * {@link #NO_POOL} for a task.
   *
   * @param poolSelector maps a task index to a pool index for which {@link #fitsWindow} is true
   */
  Optional<Assignment> assignTasks(IntUnaryOperator poolSelector) {
    if (budget.isExhausted()) {
      return Optional.empty();
    }
    int[] taskOrder = IntStream.range(0, negatedCosts.length).toArray();
    FloatArrays.radixSortIndirect(taskOrder, negatedCosts, false);
    int[] hostByTask = new int[taskOrder.length];
    for (int taskIndex : taskOrder) {
      int poolIndex = poolSelector.applyAsInt(taskIndex);
      if (poolIndex == NO_POOL || !budget.trySpend(hostQueues.length + 20)) {
        return Optional.empty();
      }
      hostByTask[taskIndex] = hostQueues[poolIndex].firstInt();
      availableMicros[hostByTask[taskIndex]] +=
          problem.getCosts().getRunMicros(taskIndex, poolIndex);
      if (availableMicros[hostByTask[taskIndex]]
          > problem.getCosts().getAvailableUntilMicros(poolIndex)) {
        // Above 2^53 microseconds (285 years), a double does not represent a run time exactly.
        return Optional.empty();
      }
      hostQueues[poolIndex].changed();
    }
    return Optional.of(new Assignment(problem, hostByTask));
  }
}
