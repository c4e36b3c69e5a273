package io.github.spanwright.heuristics.search.matrix;

import io.github.spanwright.heuristics.bound.prices.VectorMath;
import io.github.spanwright.heuristics.search.effort.SearchBudget;
import io.github.spanwright.heuristics.search.matrix.BeamScoreModel.Candidate;
import io.github.spanwright.heuristics.search.matrix.BeamScoreModel.Level;
import io.github.spanwright.heuristics.search.matrix.BeamScoreModel.LinearTerm;
import java.util.List;

/**
 * Solves a subproblem by assigning one task per level. A partial assignment is pruned when a host's
 * load or its reduced cost proves that it cannot meet the subproblem's target. The search is exact
 * while the remaining states fit the beam width; otherwise it keeps those with the lowest {@link
 * BeamScoreModel} scores.
 */
final class BeamSearch {
  private static final float PRUNED_SCORE = Float.POSITIVE_INFINITY;
  private static final int NO_SLOT = -1;

  /** Prevents float rounding from pruning a state in which a host is exactly at capacity. */
  private static final double TOLERANCE = 1 + 1e-6;

  private static final int BIN_COUNT = 512;
  private static final float BIN_WIDTH = 1f / 32;
  private static final int STATE_SAMPLE_SIZE = 1024;
  private static final double TARGET_FILL_FRACTION = 0.97;

  private final AssignmentSubproblem subproblem;
  private final BeamScoreModel scoreModel;
  private final int beamWidth;
  private final BeamStates states;

  /** Scores indexed by candidate, then by parent state. */
  private final float[][] childScores;

  private final float[] scratch;
  private final int[] freeSlots;
  private final float[] remainingCapacities;
  private final float maxReducedCost;
  private int freeSlotCount;
  private boolean exact;

  BeamSearch(AssignmentSubproblem subproblem, BeamScoreModel scoreModel, int beamWidth) {
    this.subproblem = subproblem;
    this.scoreModel = scoreModel;
    this.beamWidth = beamWidth;
    exact = scoreModel.isComplete;
    states = new BeamStates(subproblem.getOptionCount(), beamWidth);
    int maxCandidateCount =
        scoreModel.levels.stream().mapToInt(level -> level.candidates().size()).max().orElse(0);
    childScores = new float[maxCandidateCount][beamWidth];
    scratch = new float[beamWidth];
    freeSlots = new int[beamWidth];
    remainingCapacities = new float[subproblem.getOptionCount()];
    double totalCapacity = 0;
    for (int hostIndex = 0; hostIndex < remainingCapacities.length; hostIndex++) {
      double capacity =
          TOLERANCE
              * scoreModel.loadPerMicro[hostIndex]
              * subproblem.getResources().get(hostIndex).computeLoadBy(subproblem.targetMicros);
      remainingCapacities[hostIndex] = (float) (capacity - scoreModel.fixedLoads[hostIndex]);
      totalCapacity += capacity;
    }
    maxReducedCost = (float) (totalCapacity - scoreModel.minTotalCost);
  }

  /** Returns the number of budget steps needed to expand one state at {@code level}. */
  static long computeStepCount(Level level, int hostCount) {
    return level.candidates().size() * (hostCount + 40L) / 32;
  }

  /**
   * Applies the best assignment found to the subproblem, and returns whether the search was
   * exhaustive.
   */
  boolean solve(SearchBudget budget) {
    for (Level level : scoreModel.levels) {
      if (!budget.trySpend(
          (states.stateCount + 32) * computeStepCount(level, remainingCapacities.length))) {
        return false;
      }
      scoreChildren(level);
      expandLevel(level, estimateThreshold(level.candidates().size()));
      if (states.stateCount == 0) {
        return exact;
      }
    }
    subproblem.applyIfImproved(
        states.getColumns(findMinMakespanState(), scoreModel.minCostColumns));
    return exact;
  }

  private void scoreChildren(Level level) {
    for (LinearTerm penalty : level.penalties()) {
      states.evaluateTerm(penalty, scratch);
      VectorMath.addHalfSquares(states.scores, scratch, states.stateCount);
    }
    for (int candidateIndex = 0; candidateIndex < level.candidates().size(); candidateIndex++) {
      Candidate candidate = level.candidates().get(candidateIndex);
      float[] candidateScores = childScores[candidateIndex];
      states.evaluateTerm(candidate.score(), candidateScores);
      float[] hostLoads = states.loads[candidate.columnIndex()];
      float maxParentLoad = remainingCapacities[candidate.columnIndex()] - candidate.load();
      float maxParentCost = maxReducedCost - candidate.reducedCost();
      for (int stateIndex = 0; stateIndex < states.stateCount; stateIndex++) {
        boolean infeasible =
            hostLoads[stateIndex] > maxParentLoad
                || states.reducedCosts[stateIndex] > maxParentCost;
        candidateScores[stateIndex] =
            infeasible ? PRUNED_SCORE : candidateScores[stateIndex] + states.scores[stateIndex];
      }
    }
  }

  /**
   * Returns a score threshold below which approximately {@code beamWidth} children lie, estimated
   * from a histogram of sampled scores.
   */
  private float estimateThreshold(int candidateCount) {
    int stride = 1 + states.stateCount / STATE_SAMPLE_SIZE;
    float minScore = PRUNED_SCORE;
    int feasibleCount = 0;
    for (int candidateIndex = 0; candidateIndex < candidateCount; candidateIndex++) {
      for (int stateIndex = 0; stateIndex < states.stateCount; stateIndex += stride) {
        minScore =
            childScores[candidateIndex][stateIndex] < minScore
                ? childScores[candidateIndex][stateIndex]
                : minScore;
        feasibleCount += childScores[candidateIndex][stateIndex] < PRUNED_SCORE ? stride : 0;
      }
    }
    if (feasibleCount <= beamWidth) {
      return PRUNED_SCORE;
    }
    exact = false;
    int[] histogram = new int[BIN_COUNT + 1];
    for (int candidateIndex = 0; candidateIndex < candidateCount; candidateIndex++) {
      for (int stateIndex = 0; stateIndex < states.stateCount; stateIndex += stride) {
        histogram[
                Math.min(
                    BIN_COUNT,
                    (int) ((childScores[candidateIndex][stateIndex] - minScore) / BIN_WIDTH))] +=
            stride;
      }
    }
    int binIndex = 1;
    for (int keptCount = histogram[0];
        binIndex < BIN_COUNT && keptCount + histogram[binIndex] <= beamWidth * TARGET_FILL_FRACTION;
        binIndex++) {
      keptCount += histogram[binIndex];
    }
    return Math.nextUp(minScore + binIndex * BIN_WIDTH);
  }

  /**
   * Replaces the states by their children with scores below {@code threshold}. Most states keep
   * only the minimum-cost host, so that load is added to all states in place and the other children
   * are corrected afterward.
   */
  private void expandLevel(Level level, float threshold) {
    List<Candidate> candidates = level.candidates();
    int parentCount = states.stateCount;
    for (int stateIndex = 0; stateIndex < parentCount; stateIndex++) {
      if (findFirstKeptChild(stateIndex, candidates.size(), threshold) == candidates.size()) {
        freeSlots[freeSlotCount++] = stateIndex;
      }
    }
    float[] minCostHostLoads = states.loads[candidates.get(0).columnIndex()];
    System.arraycopy(minCostHostLoads, 0, scratch, 0, parentCount);
    VectorMath.addConstant(minCostHostLoads, candidates.get(0).load(), parentCount);
    System.arraycopy(childScores[0], 0, states.scores, 0, parentCount);
    // A state's first kept child overwrites its slot, so it is processed after the other children
    // have been copied.
    for (int candidateIndex = candidates.size() - 1; candidateIndex > 0; candidateIndex--) {
      float[] candidateScores = childScores[candidateIndex];
      for (int stateIndex = 0; stateIndex < parentCount; stateIndex++) {
        if (candidateScores[stateIndex] < threshold) {
          int slotIndex =
              findFirstKeptChild(stateIndex, candidateIndex, threshold) == candidateIndex
                  ? stateIndex
                  : allocateSlot();
          if (slotIndex != NO_SLOT) {
            states.copyState(stateIndex, slotIndex);
            minCostHostLoads[slotIndex] = scratch[stateIndex];
            states.scores[slotIndex] = candidateScores[stateIndex];
            states.addDiscrepancy(slotIndex, level.rowIndex(), candidates.get(candidateIndex));
          }
        }
      }
    }
    while (freeSlotCount > 0) {
      states.copyState(--states.stateCount, freeSlots[--freeSlotCount]);
    }
  }

  private int findFirstKeptChild(int stateIndex, int candidateCount, float threshold) {
    int candidateIndex = 0;
    while (candidateIndex < candidateCount
        && !(childScores[candidateIndex][stateIndex] < threshold)) {
      candidateIndex++;
    }
    return candidateIndex;
  }

  private int allocateSlot() {
    if (freeSlotCount > 0) {
      return freeSlots[--freeSlotCount];
    }
    exact &= states.stateCount < beamWidth;
    return states.stateCount < beamWidth ? states.stateCount++ : NO_SLOT;
  }

  private int findMinMakespanState() {
    double[] endMicros = new double[states.stateCount];
    for (int hostIndex = 0; hostIndex < remainingCapacities.length; hostIndex++) {
      double availableFromMicros =
          (double) subproblem.getResources().get(hostIndex).availableFromMicros();
      for (int stateIndex = 0; stateIndex < endMicros.length; stateIndex++) {
        double load = states.loads[hostIndex][stateIndex] + scoreModel.fixedLoads[hostIndex];
        endMicros[stateIndex] =
            Math.max(
                endMicros[stateIndex],
                load > 0 ? availableFromMicros + load / scoreModel.loadPerMicro[hostIndex] : 0);
      }
    }
    int bestStateIndex = 0;
    for (int stateIndex = 1; stateIndex < endMicros.length; stateIndex++) {
      bestStateIndex =
          endMicros[stateIndex] < endMicros[bestStateIndex] ? stateIndex : bestStateIndex;
    }
    return bestStateIndex;
  }
}
