package io.github.spanwright.heuristics.bound.prices;

import io.github.spanwright.core.bound.HostWeights;
import io.github.spanwright.core.internal.bound.ResourceCapacity;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * Estimates dual variables for a large pool count, as a starting point for {@link
 * SmoothedDualSolver}, in a fixed number of passes over a task sample. Each task is split among the
 * pools in proportion to a negative power of its cost, and the dual variable of an overloaded pool
 * is increased, as in Sinkhorn scaling. The exponent doubles at each stage.
 */
public final class InitialDualEstimator {
  private static final int MAX_SAMPLE_MATRIX_SIZE = 1 << 22;

  /**
   * The pool count above which a dual solver that starts from its default estimate exhausts its
   * steps before converging.
   */
  private static final int POOL_COUNT_THRESHOLD = 100;

  private static final int STAGE_COUNT = 7;
  private static final int PASSES_PER_STAGE = 3;
  private static final double STEP_SIZE = 1.5;
  private static final double MOMENTUM = 0.3;

  /** A pool's utilization is clamped between the reciprocal of this value and this value. */
  private static final double MAX_IMBALANCE = 20;

  /**
   * A pool receives no part of a task if its weight relative to the minimum-cost pool is below
   * exp(-LOG_WEIGHT_CUTOFF).
   */
  private static final double LOG_WEIGHT_CUTOFF = 8;

  private final List<ResourceCapacity> pools;
  private final double[] duals;
  private final float[][] sampledDemands;
  private final double tasksPerSample;

  /** The last change of each dual variable's logarithm, multiplied by the exponent. */
  private final double[] velocities;

  private InitialDualEstimator(PoolDemands demands) {
    pools = demands.getResources();
    duals = SmoothedDualSolver.estimateDuals(demands);
    velocities = new double[duals.length];
    int sampleSize = Math.min(demands.getTaskCount(), 1 + MAX_SAMPLE_MATRIX_SIZE / duals.length);
    tasksPerSample = (double) demands.getTaskCount() / sampleSize;
    sampledDemands = new float[sampleSize][duals.length];
    double[] taskDemands = new double[duals.length];
    for (int rowIndex = 0; rowIndex < sampleSize; rowIndex++) {
      demands.fillDemands(
          DualObjectiveAccumulator.getSampledTaskIndex(
              rowIndex, sampleSize, demands.getTaskCount()),
          taskDemands);
      for (int poolIndex = 0; poolIndex < taskDemands.length; poolIndex++) {
        sampledDemands[rowIndex][poolIndex] = (float) taskDemands[poolIndex];
      }
    }
  }

  /**
   * Returns whether the hosts are unrelated and the pool count exceeds {@code
   * POOL_COUNT_THRESHOLD}.
   */
  public static boolean isNeeded(PoolDemands demands) {
    return demands.getOptionCount() > POOL_COUNT_THRESHOLD
        && !HostWeights.hasRelatedHosts(demands.problem());
  }

  /**
   * Returns a positive dual variable for a host of each pool.
   *
   * @param stepConsumer receives step counts and returns whether to continue
   */
  public static double[] estimateDuals(PoolDemands demands, LongPredicate stepConsumer) {
    InitialDualEstimator estimator = new InitialDualEstimator(demands);
    long stepsPerPass = (long) estimator.sampledDemands.length * demands.getOptionCount();
    for (int passIndex = 0;
        passIndex < STAGE_COUNT * PASSES_PER_STAGE && stepConsumer.test(stepsPerPass);
        passIndex++) {
      int squaringCount = 1 + passIndex / PASSES_PER_STAGE;
      estimator.updateDuals(estimator.computeLoads(squaringCount), 1 << squaringCount);
    }
    return estimator.duals;
  }

  private double[] computeLoads(int squaringCount) {
    double[] loads = new double[duals.length];
    double[] weights = new double[duals.length];
    int[] candidatePools = new int[duals.length];
    double maxCostRatio = StrictMath.exp(LOG_WEIGHT_CUTOFF / (1 << squaringCount));
    for (float[] row : sampledDemands) {
      double minCost = findMinCost(row);
      double maxCost = Double.isFinite(minCost) ? minCost * maxCostRatio : 0;
      int candidateCount = 0;
      double weightSum = 0;
      for (int poolIndex = 0; poolIndex < row.length; poolIndex++) {
        double cost = row[poolIndex] * duals[poolIndex];
        if (cost < maxCost) {
          weights[candidateCount] = squareRepeatedly(minCost / cost, squaringCount);
          weightSum += weights[candidateCount];
          candidatePools[candidateCount++] = poolIndex;
        }
      }
      double scale = tasksPerSample / weightSum;
      for (int i = 0; i < candidateCount; i++) {
        loads[candidatePools[i]] += scale * weights[i] * row[candidatePools[i]];
      }
    }
    return loads;
  }

  private double findMinCost(float[] row) {
    double minCost = Double.POSITIVE_INFINITY;
    for (int poolIndex = 0; poolIndex < row.length; poolIndex++) {
      if (row[poolIndex] * duals[poolIndex] < minCost) {
        minCost = row[poolIndex] * duals[poolIndex];
      }
    }
    return minCost;
  }

  private static double squareRepeatedly(double base, int squaringCount) {
    double power = base;
    for (int i = 0; i < squaringCount; i++) {
      power *= power;
    }
    return power;
  }

  private void updateDuals(double[] loads, int exponent) {
    long completionMicros =
        ResourceCapacity.findCompletionMicros(
            ResourceCapacity.applyWeights(pools, duals),
            VectorMath.computeDotProduct(loads, duals));
    for (int poolIndex = 0; poolIndex < duals.length; poolIndex++) {
      double utilization =
          loads[poolIndex] / Math.max(1, pools.get(poolIndex).computeLoadBy(completionMicros));
      double logUtilization =
          StrictMath.log(Math.max(1 / MAX_IMBALANCE, Math.min(MAX_IMBALANCE, utilization)));
      velocities[poolIndex] = MOMENTUM * velocities[poolIndex] + STEP_SIZE * logUtilization;
    }
    Arrays.setAll(
        duals, poolIndex -> duals[poolIndex] * StrictMath.exp(velocities[poolIndex] / exponent));
  }
}
