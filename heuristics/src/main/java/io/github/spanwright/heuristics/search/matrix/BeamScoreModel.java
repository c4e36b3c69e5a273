package io.github.spanwright.heuristics.search.matrix;

import io.github.spanwright.heuristics.bound.prices.SmoothedDualSolver;
import io.github.spanwright.heuristics.bound.prices.SoftminDistribution;
import io.github.spanwright.heuristics.bound.prices.VectorMath;
import io.github.spanwright.heuristics.search.effort.SearchBudget;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The order in which a subproblem's tasks are assigned (approximately largest first) and the score
 * of a partial assignment. If the remaining tasks were assigned randomly by the softmin
 * distribution at the dual solution, their loads would be approximately normal with covariance C. A
 * partial assignment whose loads deviate by d from their expected values scores its reduced cost
 * plus d'C⁻¹d / 2, which is, up to a constant, the negative logarithm of its number of good
 * completions. Loads and costs are in units of the temperature.
 */
final class BeamScoreModel {
  private static final double MAX_REDUCED_COST = 20;

  /** The maximum task count times host count at which every host is a candidate for every task. */
  private static final int MAX_COMPLETE_MATRIX_SIZE = 128;

  /**
   * A large variance along the direction in which all hosts' end times shift together, so that such
   * a shift is not penalized.
   */
  private static final double COMMON_VARIANCE = 1000;

  /**
   * Less than 1, because improbable moves of large tasks make C overestimate the imbalance that can
   * be corrected.
   */
  private static final double REDUCED_COST_WEIGHT = 0.7;

  /** An affine function of the host loads: a constant and one coefficient per host. */
  @SuppressWarnings("ArrayRecordComponent") // Read in the innermost loops, and never compared.
  record LinearTerm(double constant, double[] coefficients) {}

  /**
   * A candidate host for a task, with the load, reduced cost and score that assigning the task
   * adds.
   */
  record Candidate(int columnIndex, float load, float reducedCost, LinearTerm score) {}

  /**
   * One level of the search tree, which assigns one task.
   *
   * @param candidates the candidate hosts, the one of minimum cost first
   * @param penalties terms whose half squares are added to the score, because the task can no
   *     longer correct an imbalance
   */
  record Level(int rowIndex, List<Candidate> candidates, List<LinearTerm> penalties) {}

  /** One level for each task with more than one candidate. */
  final List<Level> levels = new ArrayList<>();

  /** The minimum-cost column of each task. */
  final int[] minCostColumns;

  /** The load that one microsecond of run time adds, by host. */
  final double[] loadPerMicro;

  /** The load of the tasks with a single candidate, by host. */
  final double[] fixedLoads;

  /** The total cost if every task is on its minimum-cost host. */
  final double minTotalCost;

  /** Whether no candidate was pruned because of its reduced cost. */
  final boolean isComplete;

  private final int hostCount;
  private final SoftminDistribution distribution;

  /**
   * C⁻¹ for the remaining tasks. With no tasks remaining, each host's slack contributes a variance
   * of 1.
   */
  private final double[][] precision;

  /** The expected load of the tasks assigned so far, by host. */
  private final double[] expectedLoads;

  /**
   * Builds the model. It is incomplete and must not be used if {@code budget} is exhausted during
   * construction.
   */
  BeamScoreModel(
      AssignmentSubproblem subproblem, SmoothedDualSolver dualSolver, SearchBudget budget) {
    hostCount = subproblem.getOptionCount();
    distribution = new SoftminDistribution(subproblem);
    loadPerMicro =
        VectorMath.multiplyByScalar(1 / dualSolver.getTemperature(), dualSolver.getDuals());
    isComplete = subproblem.getTaskCount() * hostCount <= MAX_COMPLETE_MATRIX_SIZE;
    minCostColumns = new int[subproblem.getTaskCount()];
    fixedLoads = new double[hostCount];
    double[] sortKeys = new double[subproblem.getTaskCount()];
    double totalCost = 0;
    for (int rowIndex = 0; rowIndex < sortKeys.length; rowIndex++) {
      double minCost = distribution.evaluateTask(rowIndex, loadPerMicro);
      boolean hasAlternatives = distribution.selectCandidates(getMaxReducedCost()) > 1;
      minCostColumns[rowIndex] = distribution.getOptionIndex(0);
      fixedLoads[minCostColumns[rowIndex]] += hasAlternatives ? 0 : minCost;
      sortKeys[rowIndex] = hasAlternatives ? minCost * (1 + budget.getRandom().nextDouble()) : -1;
      totalCost += minCost;
    }
    minTotalCost = totalCost;
    expectedLoads = new double[hostCount];
    precision = new double[hostCount][hostCount];
    for (int hostIndex = 0; hostIndex < hostCount; hostIndex++) {
      double capacity =
          loadPerMicro[hostIndex]
              * subproblem
                  .getResources()
                  .get(hostIndex)
                  .computeLoadBy(dualSolver.getCompletionMicros());
      expectedLoads[hostIndex] = capacity - fixedLoads[hostIndex] - 1;
      precision[hostIndex][hostIndex] = 1;
    }
    double meanScale = Arrays.stream(loadPerMicro).average().orElseThrow();
    addCovariance(
        VectorMath.multiplyByScalar(Math.sqrt(COMMON_VARIANCE) / meanScale, loadPerMicro));
    addLevels(sortKeys, budget);
  }

  private double getMaxReducedCost() {
    return isComplete ? Double.MAX_VALUE : MAX_REDUCED_COST;
  }

  /**
   * Creates the levels in reverse order, moving each task from the assigned set to the remaining
   * set.
   */
  private void addLevels(double[] sortKeys, SearchBudget budget) {
    int[] rowIndexes =
        IntStream.range(0, sortKeys.length).filter(rowIndex -> sortKeys[rowIndex] >= 0).toArray();
    IntArrays.quickSort(rowIndexes, (a, b) -> Double.compare(sortKeys[a], sortKeys[b]));
    for (int rowIndex : rowIndexes) {
      double minCost = distribution.evaluateTask(rowIndex, loadPerMicro);
      int candidateCount = distribution.computeProbabilities(1, getMaxReducedCost());
      List<Candidate> candidates = createCandidates(minCost, candidateCount);
      levels.add(new Level(rowIndex, candidates, computePenalties(candidates)));
      if (!budget.trySpend((long) candidateCount * (hostCount + 8) * (hostCount + 8) / 4)) {
        break;
      }
    }
    Collections.reverse(levels);
  }

  private List<Candidate> createCandidates(double minLoad, int candidateCount) {
    double[] meanLoads = new double[hostCount];
    for (int candidateIndex = 0; candidateIndex < candidateCount; candidateIndex++) {
      meanLoads[distribution.getOptionIndex(candidateIndex)] =
          distribution.getProbability(candidateIndex)
              * (minLoad + distribution.getReducedCost(candidateIndex));
    }
    VectorMath.addScaled(expectedLoads, -1, meanLoads);
    List<Candidate> candidates = new ArrayList<>(candidateCount);
    for (int candidateIndex = 0; candidateIndex < candidateCount; candidateIndex++) {
      double reducedCost = distribution.getReducedCost(candidateIndex);
      double[] deviation = VectorMath.multiplyByScalar(-1, meanLoads);
      deviation[distribution.getOptionIndex(candidateIndex)] += minLoad + reducedCost;
      double[] weightedVector = multiplyByPrecision(deviation);
      double baseScore =
          REDUCED_COST_WEIGHT * reducedCost
              + VectorMath.computeDotProduct(weightedVector, deviation) / 2;
      LinearTerm score =
          new LinearTerm(
              baseScore - VectorMath.computeDotProduct(weightedVector, expectedLoads),
              weightedVector);
      candidates.add(
          new Candidate(
              distribution.getOptionIndex(candidateIndex),
              (float) (minLoad + reducedCost),
              (float) reducedCost,
              score));
    }
    return candidates;
  }

  /**
   * Adds the task's covariance to C, as one outer product per candidate against the preceding
   * candidates, and returns the resulting penalty terms.
   */
  private List<LinearTerm> computePenalties(List<Candidate> candidates) {
    List<LinearTerm> penalties = new ArrayList<>(candidates.size());
    double[] cumulativeLoads = new double[hostCount];
    double cumulativeProbability = 0;
    for (int candidateIndex = 0; candidateIndex < candidates.size(); candidateIndex++) {
      Candidate candidate = candidates.get(candidateIndex);
      double probability = distribution.getProbability(candidateIndex);
      if (candidateIndex > 0) {
        double standardDeviation =
            Math.sqrt(probability * cumulativeProbability / (probability + cumulativeProbability));
        double[] difference =
            VectorMath.multiplyByScalar(
                -standardDeviation / cumulativeProbability, cumulativeLoads);
        difference[candidate.columnIndex] = standardDeviation * candidate.load;
        double[] updateVector = addCovariance(difference);
        penalties.add(
            new LinearTerm(
                -VectorMath.computeDotProduct(updateVector, expectedLoads), updateVector));
      }
      cumulativeLoads[candidate.columnIndex] = probability * candidate.load;
      cumulativeProbability += probability;
    }
    return penalties;
  }

  /**
   * Adds vv' to C, where v is {@code vector}, and returns the u such that C⁻¹ decreases by uu'
   * (Sherman-Morrison formula).
   */
  private double[] addCovariance(double[] vector) {
    double[] weightedVector = multiplyByPrecision(vector);
    double[] updateVector =
        VectorMath.multiplyByScalar(
            1 / Math.sqrt(1 + Math.abs(VectorMath.computeDotProduct(weightedVector, vector))),
            weightedVector);
    for (int hostIndex = 0; hostIndex < hostCount; hostIndex++) {
      VectorMath.addScaled(precision[hostIndex], -updateVector[hostIndex], updateVector);
    }
    return updateVector;
  }

  private double[] multiplyByPrecision(double[] sparseVector) {
    double[] product = new double[hostCount];
    for (int hostIndex = 0; hostIndex < hostCount; hostIndex++) {
      if (sparseVector[hostIndex] != 0) {
        VectorMath.addScaled(product, sparseVector[hostIndex], precision[hostIndex]);
      }
    }
    return product;
  }
}
