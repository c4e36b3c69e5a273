package io.github.spanwright.heuristics.search.matrix;

import io.github.spanwright.heuristics.bound.prices.SmoothedDualSolver;
import io.github.spanwright.heuristics.search.effort.SearchBudget;
import java.util.stream.IntStream;

/**
 * The search of one worker: repeatedly re-solves a subproblem and keeps each improvement. It
 * alternates small subproblems, solved with narrow beams, and large ones, whose beam width grows
 * with the steps used.
 */
final class LargeNeighborhoodSearch {
  private static final int MIN_HOST_COUNT = 3;
  private static final int MAX_SMALL_HOST_COUNT = 12;
  private static final int MAX_HOST_COUNT = 64;
  private static final double LARGE_STEP_FRACTION = 0.4;

  /**
   * Initially only small subproblems are solved, to balance the hosts, for this fraction of the
   * steps of a large one.
   */
  private static final double WARMUP_STEP_FRACTION = 0.1;

  /**
   * The steps of the next large subproblem's beam search, as a fraction of all steps used so far.
   */
  private static final double BEAM_STEP_FRACTION = 0.05;

  /** A conservative estimate of the steps to solve a subproblem, per task and pair of hosts. */
  private static final double STEPS_PER_CELL = 20;

  private static final double MAX_REMAINING_STEP_FRACTION = 0.7;
  private static final double MAX_IMPROVEMENT_FRACTION = 0.9;
  private static final int MIN_BEAM_WIDTH = 32;
  private static final int MAX_BEAM_WIDTH = 1 << 15;

  /** Limits the memory used for discrepancy lists. */
  private static final int MAX_TOTAL_STATE_COUNT = 1 << 24;

  /**
   * The typical cost of a good assignment above the relaxation, per host, in units of the
   * temperature.
   */
  private static final double SURPLUS_PER_HOST = 6;

  private static final double MIN_TEMPERATURE_FACTOR = 1e-4;
  private static final double MAX_TEMPERATURE_FACTOR = 0.02;

  /** The range of the logarithm of the random multiplier of the temperature factor. */
  private static final double LOG_TEMPERATURE_RANGE = 1.5;

  private final double[] hostDuals;
  private final long lowerBoundMicros;
  private long totalStepCount;
  private long largeStepCount;
  private boolean exhausted;

  /**
   * Creates a search with one dual variable per host that stops at the makespan {@code
   * lowerBoundMicros}.
   */
  LargeNeighborhoodSearch(double[] hostDuals, long lowerBoundMicros) {
    this.hostDuals = hostDuals;
    this.lowerBoundMicros = lowerBoundMicros;
  }

  /**
   * Returns whether the search has reached the lower bound or proved that no better assignment
   * exists.
   */
  boolean isExhausted() {
    return exhausted;
  }

  static double estimateLargeSubproblemSteps(Assignment assignment) {
    double hostCount = Math.min(MAX_HOST_COUNT, assignment.getHostCount());
    return estimateStepsPerHostCubed(assignment) * hostCount * hostCount * hostCount;
  }

  private static double estimateStepsPerHostCubed(Assignment assignment) {
    double tasksPerHost = (double) assignment.getTaskCount() / assignment.getHostCount();
    return STEPS_PER_CELL * Math.min(SubproblemSelector.MAX_TASKS_PER_HOST, tasksPerHost);
  }

  /**
   * Returns the host count of the next subproblem. An aborted solve yields no improvement, so a
   * large subproblem is sized to fit the remaining steps.
   */
  private static int chooseHostCount(boolean isLarge, Assignment assignment, SearchBudget budget) {
    double maxHostCountForBudget =
        StrictMath.cbrt(budget.estimateRemainingSteps() / estimateStepsPerHostCubed(assignment));
    return isLarge
        ? (int) Math.max(MAX_SMALL_HOST_COUNT, Math.min(MAX_HOST_COUNT, maxHostCountForBudget))
        : budget.getRandom().nextInt(MIN_HOST_COUNT, MAX_SMALL_HOST_COUNT + 1);
  }

  void improveAssignment(Assignment assignment, SearchBudget budget) {
    SubproblemSelector selector = new SubproblemSelector(assignment, hostDuals, budget);
    double warmupStepCount = WARMUP_STEP_FRACTION * estimateLargeSubproblemSteps(assignment);
    while (!exhausted && !budget.isExhausted()) {
      long initialStepCount = budget.getSpentSteps();
      boolean isLarge =
          (double) largeStepCount
              < LARGE_STEP_FRACTION * ((double) totalStepCount - warmupStepCount);
      int hostCount = chooseHostCount(isLarge, assignment, budget);
      int[] hostIndexes = selector.selectHosts(Math.min(hostCount, assignment.getHostCount()));
      AssignmentSubproblem subproblem =
          new AssignmentSubproblem(
              assignment,
              hostIndexes,
              selector.selectTasks(hostIndexes),
              chooseMinImprovementMicros(assignment, hostIndexes, budget));
      double[] initialDuals =
          IntStream.of(hostIndexes).mapToDouble(hostIndex -> hostDuals[hostIndex]).toArray();
      boolean wasExhaustive =
          solveSubproblem(
              subproblem,
              initialDuals,
              isLarge ? BEAM_STEP_FRACTION * (double) totalStepCount : 0,
              budget);
      exhausted =
          assignment.computeMakespanMicros() <= lowerBoundMicros
              || (wasExhaustive && subproblem.coversFullSearchSpace());
      totalStepCount += budget.getSpentSteps() - initialStepCount;
      largeStepCount += isLarge ? budget.getSpentSteps() - initialStepCount : 0;
    }
  }

  /**
   * Returns the improvement that a subproblem must achieve. The beam score barely penalizes a late
   * host with a small dual variable, so half of the subproblems must reduce their latest end time
   * by a random fraction of its distance to the dual-weighted mean end time.
   */
  private long chooseMinImprovementMicros(
      Assignment assignment, int[] hostIndexes, SearchBudget budget) {
    long latestEndMicros =
        IntStream.of(hostIndexes).mapToLong(assignment::getEndMicros).max().orElseThrow();
    double weightedIdleMicros = 0;
    double dualSum = 0;
    for (int hostIndex : hostIndexes) {
      weightedIdleMicros +=
          hostDuals[hostIndex]
              * (double)
                  Math.max(
                      0,
                      Math.min(latestEndMicros, assignment.getAvailableUntilMicros(hostIndex))
                          - assignment.getAvailableMicros(hostIndex));
      dualSum += hostDuals[hostIndex];
    }
    double improvementFraction =
        budget.getRandom().nextDouble(-MAX_IMPROVEMENT_FRACTION, MAX_IMPROVEMENT_FRACTION);
    return Math.max(1, (long) (improvementFraction * weightedIdleMicros / dualSum));
  }

  /**
   * Solves the subproblem and returns whether the search was exhaustive. The beam search uses
   * {@code minBeamStepCount} steps or as many as the preparation used, whichever is greater.
   */
  private static boolean solveSubproblem(
      AssignmentSubproblem subproblem,
      double[] initialDuals,
      double minBeamStepCount,
      SearchBudget budget) {
    long initialStepCount = budget.getSpentSteps();
    int hostCount = subproblem.getOptionCount();
    budget.trySpend(4L * subproblem.getTaskCount() * hostCount + 1000);
    if (subproblem.isTriviallyInfeasible()) {
      return true;
    }
    SmoothedDualSolver dualSolver =
        new SmoothedDualSolver(
            subproblem, initialDuals, subproblem.makespanMicros, budget::trySpend);
    double randomFactor =
        StrictMath.exp(LOG_TEMPERATURE_RANGE * (budget.getRandom().nextDouble() - 0.5));
    if (!dualSolver.solveDuals(
        () ->
            randomFactor
                * computeTemperatureFactor(
                    dualSolver.computeSurplus(subproblem.makespanMicros), hostCount))) {
      return false;
    }
    BeamScoreModel scoreModel = new BeamScoreModel(subproblem, dualSolver, budget);
    long stepsPerState =
        1
            + scoreModel.levels.stream()
                .mapToLong(level -> BeamSearch.computeStepCount(level, hostCount))
                .sum();
    double beamStepCount =
        Math.max(minBeamStepCount, (double) (budget.getSpentSteps() - initialStepCount));
    double beamWidth =
        Math.min(beamStepCount, MAX_REMAINING_STEP_FRACTION * budget.estimateRemainingSteps())
            / (double) stepsPerState;
    int maxBeamWidth =
        Math.min(MAX_BEAM_WIDTH, MAX_TOTAL_STATE_COUNT / (1 + scoreModel.levels.size()));
    return !budget.isExhausted()
        && new BeamSearch(
                subproblem, scoreModel, (int) Math.min(maxBeamWidth, MIN_BEAM_WIDTH + beamWidth))
            .solve(budget);
  }

  private static double computeTemperatureFactor(double surplus, int hostCount) {
    double temperatureFactor = surplus / (SURPLUS_PER_HOST * hostCount);
    return temperatureFactor > MIN_TEMPERATURE_FACTOR
        ? Math.min(temperatureFactor, MAX_TEMPERATURE_FACTOR)
        : MIN_TEMPERATURE_FACTOR;
  }
}
