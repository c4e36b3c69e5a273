package io.github.spanwright.heuristics.bound;

import io.github.spanwright.core.internal.bound.ResourceCapacity;
import io.github.spanwright.heuristics.bound.prices.PoolDemands;
import io.github.spanwright.heuristics.bound.prices.SoftminDistribution;
import java.util.Arrays;
import java.util.List;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.Variable;

/**
 * Optimizes dual variables within a small trust region, using ojAlgo's simplex method. The linear
 * program includes only the pools that could become a task's minimum-cost pool within that region.
 */
final class SimplexRefinement {
  /** The maximum relative change of each dual variable. */
  private static final double TRUST_RADIUS = 1e-4;

  private static final int MAX_ROW_COUNT = 400;

  private SimplexRefinement() {}

  /**
   * Returns improved dual variables, or {@code duals} if the program would exceed {@code
   * MAX_ROW_COUNT} rows or the solver finds no improvement.
   *
   * @param boundMicros the bound certified by {@code duals}
   */
  static double[] refineDuals(PoolDemands demands, double[] duals, long boundMicros) {
    SoftminDistribution distribution = new SoftminDistribution(demands);
    double totalCost = 0;
    int rowCount = 0;
    for (int taskIndex = 0; taskIndex < demands.getTaskCount(); taskIndex++) {
      double cost = distribution.evaluateTask(taskIndex, duals);
      int candidateCount = cost > 0 ? distribution.selectCandidates(2 * TRUST_RADIUS * cost) : 0;
      totalCost += cost;
      rowCount += candidateCount > 1 ? candidateCount : 0;
    }
    if (rowCount == 0 || rowCount > MAX_ROW_COUNT) {
      return duals;
    }
    Optimisation.Result result =
        buildModel(demands, duals, boundMicros, totalCost / demands.getTaskCount()).maximise();
    if (!result.getState().isFeasible()) {
      return duals;
    }
    double[] refinedDuals = new double[duals.length];
    Arrays.setAll(
        refinedDuals,
        poolIndex ->
            duals[poolIndex] * Math.max(0, 1 + TRUST_RADIUS * result.doubleValue(poolIndex)));
    return LpRelaxation.computeBoundMicros(demands, refinedDuals) > boundMicros
        ? refinedDuals
        : duals;
  }

  /**
   * Builds the linear program. Its first variables are the relative changes of {@code duals}, in
   * units of {@code TRUST_RADIUS}; costs are in units of {@code costUnit}.
   */
  private static ExpressionsBasedModel buildModel(
      PoolDemands demands, double[] duals, long boundMicros, double costUnit) {
    ExpressionsBasedModel model = new ExpressionsBasedModel();
    Expression capacityConstraint = model.addExpression().level(0);
    Expression fixedTaskCost = model.addExpression().weight(1);
    List<ResourceCapacity> pools = demands.getResources();
    for (int poolIndex = 0; poolIndex < duals.length; poolIndex++) {
      Variable change = model.addVariable().lower(-1).upper(1);
      capacityConstraint.set(
          change, duals[poolIndex] * pools.get(poolIndex).computeLoadBy(boundMicros) / costUnit);
    }
    SoftminDistribution distribution = new SoftminDistribution(demands);
    for (int taskIndex = 0; taskIndex < demands.getTaskCount(); taskIndex++) {
      double minCost = distribution.evaluateTask(taskIndex, duals);
      int candidateCount =
          minCost > 0 ? distribution.selectCandidates(2 * TRUST_RADIUS * minCost) : 0;
      Variable costIncrease = candidateCount > 1 ? model.addVariable().weight(1) : null;
      for (int candidateIndex = 0; candidateIndex < candidateCount; candidateIndex++) {
        Expression cost =
            costIncrease == null
                ? fixedTaskCost
                : model
                    .addExpression()
                    .set(costIncrease, -1)
                    .lower(-distribution.getReducedCost(candidateIndex) / costUnit / TRUST_RADIUS);
        cost.add(
            distribution.getOptionIndex(candidateIndex),
            (minCost + distribution.getReducedCost(candidateIndex)) / costUnit);
      }
    }
    return model;
  }
}
