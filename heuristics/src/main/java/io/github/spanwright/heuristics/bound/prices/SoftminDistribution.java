package io.github.spanwright.heuristics.bound.prices;

/**
 * The probability distribution of one task over its options, for given dual variables. An option's
 * <em>reduced cost</em> is its cost minus the minimum cost. Its probability is proportional to
 * {@code exp(-reducedCost / temperature)}.
 */
public final class SoftminDistribution {
  private final ResourceDemands demands;
  private final int[] layout;
  private final double[] taskDemands;
  private final double[] costs;
  private final int[] candidateOptions;
  private final double[] weights;
  private double minCost;
  private double weightSum;

  public SoftminDistribution(ResourceDemands demands) {
    this.demands = demands;
    layout = demands.getLayout();
    taskDemands = new double[layout.length];
    costs = new double[demands.getOptionCount()];
    candidateOptions = new int[costs.length];
    weights = new double[costs.length];
  }

  /**
   * Makes the task current and returns its minimum cost, or 0 if it has no eligible option, in
   * which case the problem is infeasible.
   */
  public double evaluateTask(int taskIndex, double[] duals) {
    demands.fillDemands(taskIndex, taskDemands);
    for (int optionIndex = 0; optionIndex < costs.length; optionIndex++) {
      costs[optionIndex] = taskDemands[optionIndex] * duals[optionIndex];
    }
    for (int layerOffset = costs.length;
        layerOffset < taskDemands.length;
        layerOffset += costs.length) {
      for (int optionIndex = 0; optionIndex < costs.length; optionIndex++) {
        costs[optionIndex] +=
            taskDemands[layerOffset + optionIndex] * duals[layout[layerOffset + optionIndex]];
      }
    }
    // An ineligible option with a dual variable of 0 costs NaN, which fails every comparison.
    double minOptionCost = Double.POSITIVE_INFINITY;
    for (double cost : costs) {
      if (cost < minOptionCost) {
        minOptionCost = cost;
      }
    }
    minCost = minOptionCost == Double.POSITIVE_INFINITY ? 0 : minOptionCost;
    return minCost;
  }

  /**
   * Selects the options up to {@code maxReducedCost} as candidates, the one of minimum cost first,
   * and returns their count.
   */
  public int selectCandidates(double maxReducedCost) {
    int candidateCount = 0;
    for (int optionIndex = 0; optionIndex < costs.length; optionIndex++) {
      if (costs[optionIndex] - minCost <= maxReducedCost) {
        candidateOptions[candidateCount] = optionIndex;
        if (costs[optionIndex] < costs[candidateOptions[0]]) {
          candidateOptions[candidateCount] = candidateOptions[0];
          candidateOptions[0] = optionIndex;
        }
        candidateCount++;
      }
    }
    return candidateCount;
  }

  /**
   * Calls {@link #selectCandidates(double)}, computes the candidates' probabilities, and returns
   * their count.
   */
  public int computeProbabilities(double temperature, double maxReducedCost) {
    int candidateCount = selectCandidates(maxReducedCost);
    weightSum = 1;
    for (int i = 1; i < candidateCount; i++) {
      // Unlike Math, StrictMath returns identical results on every machine.
      weights[i] = StrictMath.exp(-getReducedCost(i) / temperature);
      weightSum += weights[i];
    }
    weights[0] = 1;
    return candidateCount;
  }

  public int getOptionIndex(int candidateIndex) {
    return candidateOptions[candidateIndex];
  }

  public double getReducedCost(int candidateIndex) {
    return costs[candidateOptions[candidateIndex]] - minCost;
  }

  public double getProbability(int candidateIndex) {
    return weights[candidateIndex] / weightSum;
  }

  /**
   * Returns the current task's demand at {@code demandIndex} of {@link
   * ResourceDemands#getLayout()}.
   */
  public double getDemand(int demandIndex) {
    return taskDemands[demandIndex];
  }

  /**
   * Returns the sum of the candidates' unnormalized weights, where the minimum-cost candidate has
   * weight 1.
   */
  double getWeightSum() {
    return weightSum;
  }
}
