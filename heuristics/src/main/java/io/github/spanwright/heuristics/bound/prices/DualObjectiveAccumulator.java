package io.github.spanwright.heuristics.bound.prices;

import java.util.Arrays;
import java.util.function.LongPredicate;

/**
 * Sums the tasks' contributions to the objective of {@link SmoothedDualSolver} and to its
 * derivatives with respect to the relative change of each dual variable. A logarithmic barrier,
 * weighted by the temperature, keeps every dual variable positive.
 */
final class DualObjectiveAccumulator {
  /**
   * The maximum reduced cost of a candidate, as a multiple of the temperature. An option with a
   * higher reduced cost has negligible probability.
   */
  private static final double MAX_REDUCED_COST = 12;

  /**
   * If a task has more candidates, those with a probability below the reciprocal of this value are
   * treated as independent. This slightly overestimates the curvature and avoids time quadratic in
   * the candidate count.
   */
  private static final int MAX_COUPLED_CANDIDATES = 16;

  private static final int MEAN_COST_SAMPLE_SIZE = 16_384;
  private static final double GOLDEN_SECTION = 0.6180339887498949;

  /** The expected cost incurred on each resource. */
  final double[] gradient;

  /** The covariance of the costs incurred on the resources, divided by the temperature. */
  final double[][] negatedHessian;

  private final SoftminDistribution distribution;
  private final int taskCount;
  private final int optionCount;
  private final int[] layout;
  private final int[] touchedResources;
  private final double[] meanCosts;
  private final LongPredicate stepConsumer;
  private int sampleSize;
  private boolean stopped;

  DualObjectiveAccumulator(ResourceDemands demands, LongPredicate stepConsumer) {
    this.stepConsumer = stepConsumer;
    distribution = new SoftminDistribution(demands);
    taskCount = demands.getTaskCount();
    optionCount = demands.getOptionCount();
    layout = demands.getLayout();
    gradient = new double[demands.getResources().size()];
    negatedHessian = new double[gradient.length][gradient.length];
    touchedResources = new int[gradient.length];
    meanCosts = new double[gradient.length];
  }

  /** Sets the number of tasks sampled to estimate the objective. */
  void setSampleSize(int taskSampleSize) {
    sampleSize = taskSampleSize;
  }

  boolean isStopped() {
    return stopped;
  }

  /**
   * Returns the task index of a sample element, from a low-discrepancy sequence that avoids
   * aliasing with periodic input.
   */
  static int getSampledTaskIndex(int sampleIndex, int sampleSize, int taskCount) {
    return sampleSize == taskCount
        ? sampleIndex
        : (int) ((sampleIndex * GOLDEN_SECTION) % 1 * taskCount);
  }

  /** Returns the objective improvement below which iteration stops. */
  double getObjectiveTolerance(double temperature) {
    return temperature * Math.max(0.02, 1e-6 * taskCount) * taskCount / sampleSize;
  }

  double computeMeanCost(double[] duals) {
    int meanSampleSize = Math.min(sampleSize, MEAN_COST_SAMPLE_SIZE);
    double totalCost = 0;
    for (int sampleIndex = 0; sampleIndex < meanSampleSize; sampleIndex++) {
      totalCost +=
          distribution.evaluateTask(
              getSampledTaskIndex(sampleIndex, meanSampleSize, taskCount), duals);
    }
    return totalCost / Math.max(1, meanSampleSize);
  }

  /**
   * Returns the objective, or NaN once {@code stepConsumer} has returned false, and stores its
   * derivatives.
   */
  double evaluateObjective(double[] duals, double temperature) {
    Arrays.fill(gradient, 0);
    for (double[] row : negatedHessian) {
      Arrays.fill(row, 0);
    }
    long resourceCount = gradient.length;
    stopped =
        stopped || !stepConsumer.test(resourceCount * resourceCount * (resourceCount + 60) / 12);
    double objective = 0;
    for (int sampleIndex = 0; sampleIndex < sampleSize && !stopped; sampleIndex++) {
      objective +=
          distribution.evaluateTask(getSampledTaskIndex(sampleIndex, sampleSize, taskCount), duals);
      int candidateCount =
          distribution.computeProbabilities(temperature, MAX_REDUCED_COST * temperature);
      if (candidateCount > 1) {
        objective -= temperature * StrictMath.log(distribution.getWeightSum());
      }
      int coupledCount = accumulateTask(candidateCount, duals);
      stopped =
          !stepConsumer.test(
              (layout.length + 24L * candidateCount + (long) coupledCount * coupledCount) / 2);
    }
    double scale = (double) taskCount / sampleSize;
    objective *= scale;
    for (int resourceIndex = 0; resourceIndex < gradient.length; resourceIndex++) {
      objective += temperature * StrictMath.log(duals[resourceIndex]);
      gradient[resourceIndex] = gradient[resourceIndex] * scale + temperature;
      for (int columnIndex = 0; columnIndex <= resourceIndex; columnIndex++) {
        negatedHessian[resourceIndex][columnIndex] *= scale / temperature;
        negatedHessian[columnIndex][resourceIndex] = negatedHessian[resourceIndex][columnIndex];
      }
      negatedHessian[resourceIndex][resourceIndex] += temperature;
    }
    return stopped ? Double.NaN : objective;
  }

  /** Adds the current task's derivatives, and returns the number of coupled resources. */
  private int accumulateTask(int candidateCount, double[] duals) {
    int touchedCount = 0;
    for (int candidateIndex = 0; candidateIndex < candidateCount; candidateIndex++) {
      int optionIndex = distribution.getOptionIndex(candidateIndex);
      boolean isCoupled =
          candidateCount <= MAX_COUPLED_CANDIDATES
              || distribution.getProbability(candidateIndex) * MAX_COUPLED_CANDIDATES >= 1;
      for (int demandIndex = optionIndex; demandIndex < layout.length; demandIndex += optionCount) {
        int resourceIndex = layout[demandIndex];
        double meanCost =
            distribution.getProbability(candidateIndex)
                * distribution.getDemand(demandIndex)
                * duals[resourceIndex];
        if (isCoupled && meanCost > 0 && meanCosts[resourceIndex] == 0) {
          touchedResources[touchedCount++] = resourceIndex;
        }
        (isCoupled ? meanCosts : gradient)[resourceIndex] += meanCost;
        for (int pairedDemandIndex = optionIndex;
            pairedDemandIndex < layout.length && candidateCount > 1;
            pairedDemandIndex += optionCount) {
          negatedHessian[resourceIndex][layout[pairedDemandIndex]] +=
              meanCost
                  * distribution.getDemand(pairedDemandIndex)
                  * duals[layout[pairedDemandIndex]];
        }
      }
    }
    flushMeanCosts(touchedCount, candidateCount > 1);
    return touchedCount;
  }

  private void flushMeanCosts(int touchedCount, boolean hasVariance) {
    for (int i = 0; i < touchedCount && hasVariance; i++) {
      for (int k = 0; k < touchedCount; k++) {
        negatedHessian[touchedResources[i]][touchedResources[k]] -=
            meanCosts[touchedResources[i]] * meanCosts[touchedResources[k]];
      }
    }
    for (int i = 0; i < touchedCount; i++) {
      gradient[touchedResources[i]] += meanCosts[touchedResources[i]];
      meanCosts[touchedResources[i]] = 0;
    }
  }
}
