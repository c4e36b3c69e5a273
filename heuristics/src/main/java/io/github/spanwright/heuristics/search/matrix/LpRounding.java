package io.github.spanwright.heuristics.search.matrix;

import io.github.spanwright.heuristics.bound.prices.PoolDemands;
import io.github.spanwright.heuristics.bound.prices.SmoothedDualSolver;
import io.github.spanwright.heuristics.bound.prices.SoftminDistribution;
import io.github.spanwright.heuristics.search.effort.SearchBudget;
import java.util.Optional;

/**
 * Rounds the fractional solution of the smoothed relaxation to an assignment of low reduced cost:
 * each task is assigned to the candidate pool that is furthest below its expected load.
 */
final class LpRounding {
  /** The maximum reduced cost of a candidate pool, as a multiple of the temperature. */
  private static final double MAX_REDUCED_COST = 8;

  private final GreedyAssignment greedyAssignment;
  private final SoftminDistribution distribution;
  private final double[] duals;
  private final double temperature;
  private final double[] loadDeficits;

  private LpRounding(PoolDemands demands, SmoothedDualSolver dualSolver, SearchBudget budget) {
    duals = dualSolver.getDuals();
    temperature = dualSolver.getTemperature();
    greedyAssignment = new GreedyAssignment(demands, duals, budget);
    distribution = new SoftminDistribution(demands);
    loadDeficits = new double[duals.length];
  }

  /**
   * Returns the rounded assignment, or empty if a task fits no remaining availability window or
   * {@code budget} is exhausted.
   */
  static Optional<Assignment> of(
      PoolDemands demands, SmoothedDualSolver dualSolver, SearchBudget budget) {
    LpRounding rounding = new LpRounding(demands, dualSolver, budget);
    return rounding.greedyAssignment.assignTasks(rounding::selectPool);
  }

  private int selectPool(int taskIndex) {
    distribution.evaluateTask(taskIndex, duals);
    int candidateCount =
        distribution.computeProbabilities(temperature, MAX_REDUCED_COST * temperature);
    int bestPoolIndex = GreedyAssignment.NO_POOL;
    for (int candidateIndex = 0; candidateIndex < candidateCount; candidateIndex++) {
      int poolIndex = distribution.getOptionIndex(candidateIndex);
      loadDeficits[poolIndex] +=
          distribution.getProbability(candidateIndex)
              * duals[poolIndex]
              * distribution.getDemand(poolIndex);
      if ((bestPoolIndex == GreedyAssignment.NO_POOL
              || loadDeficits[poolIndex] > loadDeficits[bestPoolIndex])
          && greedyAssignment.fitsWindow(poolIndex, distribution.getDemand(poolIndex))) {
        bestPoolIndex = poolIndex;
      }
    }
    bestPoolIndex =
        bestPoolIndex == GreedyAssignment.NO_POOL ? findEarliestEndPool() : bestPoolIndex;
    if (bestPoolIndex != GreedyAssignment.NO_POOL) {
      loadDeficits[bestPoolIndex] -= duals[bestPoolIndex] * distribution.getDemand(bestPoolIndex);
    }
    return bestPoolIndex;
  }

  private int findEarliestEndPool() {
    int bestPoolIndex = GreedyAssignment.NO_POOL;
    double earliestEndMicros = Double.POSITIVE_INFINITY;
    for (int poolIndex = 0; poolIndex < duals.length; poolIndex++) {
      double endMicros =
          (double) greedyAssignment.getAvailableMicros(poolIndex)
              + distribution.getDemand(poolIndex);
      if (endMicros < earliestEndMicros
          && greedyAssignment.fitsWindow(poolIndex, distribution.getDemand(poolIndex))) {
        earliestEndMicros = endMicros;
        bestPoolIndex = poolIndex;
      }
    }
    return bestPoolIndex;
  }
}
