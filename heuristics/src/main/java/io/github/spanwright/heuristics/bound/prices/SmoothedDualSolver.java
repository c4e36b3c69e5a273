package io.github.spanwright.heuristics.bound.prices;

import io.github.spanwright.core.internal.bound.ResourceCapacity;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.LongPredicate;

/**
 * Solves the dual of the linear relaxation, smoothed by a temperature, with Newton's method. At the
 * solution, tasks distributed by {@link SoftminDistribution} saturate all resources until a common
 * completion time. As the temperature decreases, the dual variables converge to those of the linear
 * program. Each iteration reads each task once. The <em>temperature factor</em> is the temperature
 * divided by the mean task cost.
 */
public final class SmoothedDualSolver {
  /** The maximum supported resource count. An iteration takes time cubic in it. */
  public static final int MAX_RESOURCE_COUNT = 256;

  private static final double INITIAL_TEMPERATURE_FACTOR = 0.15;

  /**
   * Divided by the option count, limits the initial temperature factor: with many options, costs
   * are closer together and a lower temperature gives each task several candidates.
   */
  private static final double TARGET_CANDIDATE_COUNT = 5;

  private static final double COOLING_RATE = 0.3;
  private static final int MAX_ITERATION_COUNT = 200;
  private static final int MAX_BACKTRACK_COUNT = 12;
  private static final double MIN_DUAL_RATIO = 0.2;
  private static final double MAX_RELATIVE_INCREASE = 3;
  private static final int ESTIMATE_SAMPLE_SIZE = 4096;

  /** Keeps the negated Hessian positive definite despite rounding errors at low temperatures. */
  private static final double DAMPING = 1e-12;

  /** Keeps the dual variable of a resource finite while the resource is unavailable. */
  private static final double MIN_AVAILABLE_FRACTION = 1e-6;

  /**
   * Before the final stage, the task sample size is this value times the resource count, divided by
   * the temperature factor.
   */
  private static final int SAMPLE_PER_RESOURCE = 10;

  private final ResourceDemands demands;
  private final List<ResourceCapacity> resources;
  private final DualObjectiveAccumulator accumulator;
  private double[] duals;
  private long completionMicros;
  private double meanCost;
  private double temperature;

  /**
   * Creates a solver from initial estimates of {@code duals}, which must be positive, and {@code
   * completionMicros}.
   *
   * @param stepConsumer receives step counts and returns whether to continue
   */
  public SmoothedDualSolver(
      ResourceDemands demands, double[] duals, long completionMicros, LongPredicate stepConsumer) {
    this.demands = demands;
    this.duals = duals;
    this.completionMicros = Math.max(1, completionMicros);
    resources = demands.getResources();
    accumulator = new DualObjectiveAccumulator(demands, stepConsumer);
  }

  /** Returns dual variables at which the mean demand on each resource has the same cost. */
  public static double[] estimateDuals(ResourceDemands demands) {
    double[] totals = new double[demands.getResources().size()];
    int[] counts = new int[totals.length];
    int[] layout = demands.getLayout();
    double[] taskDemands = new double[layout.length];
    for (int taskIndex = 0;
        taskIndex < demands.getTaskCount();
        taskIndex += 1 + demands.getTaskCount() / ESTIMATE_SAMPLE_SIZE) {
      demands.fillDemands(taskIndex, taskDemands);
      for (int demandIndex = 0; demandIndex < taskDemands.length; demandIndex++) {
        if (taskDemands[demandIndex] > 0 && Double.isFinite(taskDemands[demandIndex])) {
          totals[layout[demandIndex]] += taskDemands[demandIndex];
          counts[layout[demandIndex]]++;
        }
      }
    }
    double unusedResourceDual = 1 / (1 + Arrays.stream(totals).max().orElse(0));
    Arrays.setAll(
        totals,
        resourceIndex ->
            counts[resourceIndex] == 0
                ? unusedResourceDual
                : counts[resourceIndex] / totals[resourceIndex]);
    return totals;
  }

  public double[] getDuals() {
    return duals.clone();
  }

  /** Returns the time until which the resources are saturated. */
  public long getCompletionMicros() {
    return completionMicros;
  }

  public double getTemperature() {
    return temperature;
  }

  /**
   * Returns the weighted capacity up to {@code makespanMicros} minus the total demand, in units of
   * the mean task cost.
   */
  public double computeSurplus(long makespanMicros) {
    double weightedCapacity = 0;
    for (int resourceIndex = 0; resourceIndex < duals.length; resourceIndex++) {
      weightedCapacity +=
          duals[resourceIndex] * resources.get(resourceIndex).computeLoadBy(makespanMicros);
    }
    return weightedCapacity / meanCost - demands.getTaskCount();
  }

  /**
   * Solves at decreasing temperatures, and returns whether the final stage completed within the
   * step limit.
   *
   * @param finalFactorSupplier supplies the final temperature factor; called after each stage
   */
  public boolean solveDuals(DoubleSupplier finalFactorSupplier) {
    double initialFactor =
        Math.min(INITIAL_TEMPERATURE_FACTOR, TARGET_CANDIDATE_COUNT / demands.getOptionCount());
    double temperatureFactor = initialFactor;
    double finalFactor = 0;
    double[] previousDuals = duals;
    double[] initialDuals = duals;
    while (true) {
      double sampleSize = SAMPLE_PER_RESOURCE * duals.length / temperatureFactor;
      accumulator.setSampleSize(
          temperatureFactor > finalFactor
              ? (int) Math.min(demands.getTaskCount(), sampleSize)
              : demands.getTaskCount());
      solveStage(temperatureFactor, initialDuals);
      if (accumulator.isStopped() || temperatureFactor <= finalFactor) {
        return !accumulator.isStopped();
      }
      finalFactor = finalFactorSupplier.getAsDouble();
      double nextFactor =
          Math.min(temperatureFactor, Math.max(finalFactor, temperatureFactor * COOLING_RATE));
      initialDuals =
          temperatureFactor < initialFactor
              ? extrapolateDuals(previousDuals, nextFactor / temperatureFactor)
              : duals;
      previousDuals = duals;
      temperatureFactor = nextFactor;
    }
  }

  /**
   * Returns the starting point of the next stage. At low temperatures, dual variables are
   * approximately linear in the temperature.
   */
  private double[] extrapolateDuals(double[] previousDuals, double coolingRatio) {
    double extrapolationFactor = (1 - coolingRatio) / (1 / COOLING_RATE - 1);
    double[] nextDuals = new double[duals.length];
    Arrays.setAll(
        nextDuals,
        resourceIndex ->
            Math.max(
                duals[resourceIndex] * coolingRatio,
                duals[resourceIndex]
                    + extrapolationFactor * (duals[resourceIndex] - previousDuals[resourceIndex])));
    return nextDuals;
  }

  private void solveStage(double temperatureFactor, double[] initialDuals) {
    // The minimum dual variable keeps meanCost positive when all tasks have zero duration.
    meanCost =
        Math.max(accumulator.computeMeanCost(duals), Arrays.stream(duals).min().orElseThrow());
    temperature = temperatureFactor * meanCost;
    duals = initialDuals;
    double objective = accumulator.evaluateObjective(duals, temperature);
    for (int iteration = 0;
        iteration < MAX_ITERATION_COUNT && !Double.isNaN(objective);
        iteration++) {
      objective = takeNewtonStep(objective);
    }
  }

  /**
   * Takes one step with backtracking line search, and returns the new objective, or NaN if no
   * significant improvement is possible.
   */
  private double takeNewtonStep(double objective) {
    double[] gradient = accumulator.gradient;
    long newCompletionMicros =
        ResourceCapacity.findCompletionMicros(
            ResourceCapacity.applyWeights(resources, duals), Arrays.stream(gradient).sum());
    completionMicros = newCompletionMicros == 0 ? completionMicros : newCompletionMicros;
    double[] direction = computeNewtonDirection(gradient);
    // The negated comparison also ends the stage on NaN, caused by rounding errors in the Hessian.
    if (!(VectorMath.computeDotProduct(direction, gradient)
        > accumulator.getObjectiveTolerance(temperature))) {
      return Double.NaN;
    }
    double maxDecrease = Math.abs(Arrays.stream(direction).min().orElseThrow());
    double maxIncrease = Math.abs(Arrays.stream(direction).max().orElseThrow());
    double stepLength =
        Math.min(
            1, Math.min((1 - MIN_DUAL_RATIO) / maxDecrease, MAX_RELATIVE_INCREASE / maxIncrease));
    for (int backtrackCount = 0;
        backtrackCount < MAX_BACKTRACK_COUNT && !accumulator.isStopped();
        backtrackCount++) {
      double[] trialDuals = duals.clone();
      for (int resourceIndex = 0; resourceIndex < trialDuals.length; resourceIndex++) {
        trialDuals[resourceIndex] *= 1 + stepLength * direction[resourceIndex];
      }
      double trialObjective = accumulator.evaluateObjective(trialDuals, temperature);
      // For an infeasible problem, the dual is unbounded.
      if (trialObjective > objective && Double.isFinite(trialObjective)) {
        duals = trialDuals;
        return trialObjective;
      }
      stepLength /= backtrackCount < 2 ? 2 : 4;
    }
    return Double.NaN;
  }

  /**
   * Returns the Newton direction, as relative changes of the dual variables, subject to a constant
   * total weighted capacity.
   */
  private double[] computeNewtonDirection(double[] gradient) {
    double[] weightedCapacities = new double[duals.length];
    for (int resourceIndex = 0; resourceIndex < duals.length; resourceIndex++) {
      double minCapacity =
          MIN_AVAILABLE_FRACTION * resources.get(resourceIndex).rate() * (double) completionMicros;
      weightedCapacities[resourceIndex] =
          duals[resourceIndex]
              * Math.max(minCapacity, resources.get(resourceIndex).computeLoadBy(completionMicros));
      accumulator.negatedHessian[resourceIndex][resourceIndex] *= 1 + DAMPING;
    }
    // Subtracting a multiple of the capacities leaves the direction unchanged and avoids
    // cancellation of large terms.
    double[] direction = gradient.clone();
    VectorMath.addScaled(
        direction,
        -Arrays.stream(gradient).sum() / Arrays.stream(weightedCapacities).sum(),
        weightedCapacities);
    double[] constraintDirection = weightedCapacities.clone();
    VectorMath.solveLinearSystem(accumulator.negatedHessian, direction, constraintDirection);
    VectorMath.addScaled(
        direction,
        -VectorMath.computeDotProduct(direction, weightedCapacities)
            / VectorMath.computeDotProduct(constraintDirection, weightedCapacities),
        constraintDirection);
    return direction;
  }
}
