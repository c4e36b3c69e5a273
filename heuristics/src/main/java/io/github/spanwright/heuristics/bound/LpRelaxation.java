package io.github.spanwright.heuristics.bound;

import io.github.spanwright.core.internal.bound.ResourceCapacity;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.heuristics.bound.prices.InitialDualEstimator;
import io.github.spanwright.heuristics.bound.prices.PoolDemands;
import io.github.spanwright.heuristics.bound.prices.ResourceDemands;
import io.github.spanwright.heuristics.bound.prices.SmoothedDualSolver;
import io.github.spanwright.heuristics.bound.prices.SoftminDistribution;
import java.util.List;

/** Solves the dual of the linear program in which each task may be split among its options. */
final class LpRelaxation {
  /** The maximum task count times demands per task for which {@code FINE_TOLERANCE} is used. */
  private static final long MAX_HIGH_PRECISION_SIZE = 200_000;

  /** The permitted relative gap between the computed bound and the optimum of the relaxation. */
  private static final double FINE_TOLERANCE = 1e-8;

  private static final double COARSE_TOLERANCE = 1e-4;
  private static final double MAX_TEMPERATURE_FACTOR = 0.004;
  private static final long MAX_STEP_COUNT = 600_000_000;

  private long stepCount;

  private LpRelaxation() {}

  /** Returns whether {@link #solveDuals} solves to a relative tolerance of about 1e-8. */
  static boolean usesFineTolerance(ResourceDemands demands) {
    return (long) demands.getTaskCount() * demands.getLayout().length <= MAX_HIGH_PRECISION_SIZE;
  }

  static double[] solveDuals(ResourceDemands demands, double[] initialDuals) {
    SmoothedDualSolver dualSolver =
        new SmoothedDualSolver(demands, initialDuals, 1, new LpRelaxation()::consumeSteps);
    // Smoothing lowers the objective by a small multiple of the temperature per resource.
    double temperatureFactor =
        (usesFineTolerance(demands) ? FINE_TOLERANCE : COARSE_TOLERANCE)
            * (demands.getTaskCount() + 1)
            / initialDuals.length
            / 4;
    dualSolver.solveDuals(() -> Math.min(MAX_TEMPERATURE_FACTOR, temperatureFactor));
    return dualSolver.getDuals();
  }

  /**
   * Returns approximate dual variables for a large pool count: the sample-based estimate, or the
   * initial one if its bound is at least as high.
   */
  static double[] estimateDuals(PoolDemands demands) {
    double[] initialDuals = SmoothedDualSolver.estimateDuals(demands);
    double[] scaledDuals =
        InitialDualEstimator.estimateDuals(demands, new LpRelaxation()::consumeSteps);
    return computeBoundMicros(demands, scaledDuals) > computeBoundMicros(demands, initialDuals)
        ? scaledDuals
        : initialDuals;
  }

  private boolean consumeSteps(long additionalStepCount) {
    Progress.throwIfInterrupted();
    stepCount += additionalStepCount;
    return stepCount < MAX_STEP_COUNT;
  }

  /** Returns the lower bound certified by {@code duals}, which may be any non-negative values. */
  static long computeBoundMicros(ResourceDemands demands, double[] duals) {
    SoftminDistribution distribution = new SoftminDistribution(demands);
    double totalCost = 0;
    for (int taskIndex = 0; taskIndex < demands.getTaskCount(); taskIndex++) {
      Progress.throwIfInterrupted();
      totalCost += distribution.evaluateTask(taskIndex, duals);
    }
    List<ResourceCapacity> weightedCapacities =
        ResourceCapacity.applyWeights(demands.getResources(), duals);
    return ResourceCapacity.findCompletionMicros(
        weightedCapacities, ResourceCapacity.roundSumDown(totalCost, demands.getTaskCount()));
  }
}
