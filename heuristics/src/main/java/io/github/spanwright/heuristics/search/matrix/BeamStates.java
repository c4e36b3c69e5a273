package io.github.spanwright.heuristics.search.matrix;

import io.github.spanwright.heuristics.bound.prices.VectorMath;
import io.github.spanwright.heuristics.search.matrix.BeamScoreModel.Candidate;
import io.github.spanwright.heuristics.search.matrix.BeamScoreModel.LinearTerm;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The partial assignments of a {@link BeamSearch}, stored as parallel arrays so that inner loops
 * iterate over states.
 */
final class BeamStates {
  private static final int NO_DISCREPANCY = -1;

  /** Loads indexed by host, then by state. */
  final float[][] loads;

  final float[] scores;
  final float[] reducedCosts;

  /**
   * The head of each state's linked list of <em>discrepancies</em>: tasks that are not on their
   * minimum-cost host.
   */
  private final int[] lastDiscrepancies;

  private final IntArrayList previousDiscrepancies = new IntArrayList();
  private final IntArrayList discrepancyCells = new IntArrayList();
  int stateCount = 1;

  /** Creates a beam that contains only the empty assignment. */
  BeamStates(int hostCount, int beamWidth) {
    loads = new float[hostCount][beamWidth];
    scores = new float[beamWidth];
    reducedCosts = new float[beamWidth];
    lastDiscrepancies = new int[beamWidth];
    lastDiscrepancies[0] = NO_DISCREPANCY;
  }

  /** Writes the value of {@code term} for each state to {@code values}. */
  void evaluateTerm(LinearTerm term, float[] values) {
    Arrays.fill(values, 0, stateCount, (float) term.constant());
    for (int hostIndex = 0; hostIndex < loads.length; hostIndex++) {
      VectorMath.addScaled(
          values, (float) term.coefficients()[hostIndex], loads[hostIndex], stateCount);
    }
  }

  void copyState(int sourceIndex, int targetIndex) {
    for (float[] hostLoads : loads) {
      hostLoads[targetIndex] = hostLoads[sourceIndex];
    }
    scores[targetIndex] = scores[sourceIndex];
    reducedCosts[targetIndex] = reducedCosts[sourceIndex];
    lastDiscrepancies[targetIndex] = lastDiscrepancies[sourceIndex];
  }

  void addDiscrepancy(int stateIndex, int rowIndex, Candidate candidate) {
    loads[candidate.columnIndex()][stateIndex] += candidate.load();
    reducedCosts[stateIndex] += candidate.reducedCost();
    previousDiscrepancies.add(lastDiscrepancies[stateIndex]);
    discrepancyCells.add(rowIndex * loads.length + candidate.columnIndex());
    lastDiscrepancies[stateIndex] = discrepancyCells.size() - 1;
  }

  /** Returns the column of each task in the state. */
  int[] getColumns(int stateIndex, int[] minCostColumns) {
    int[] columns = minCostColumns.clone();
    for (int discrepancyIndex = lastDiscrepancies[stateIndex];
        discrepancyIndex != NO_DISCREPANCY;
        discrepancyIndex = previousDiscrepancies.getInt(discrepancyIndex)) {
      int cellIndex = discrepancyCells.getInt(discrepancyIndex);
      columns[cellIndex / loads.length] = cellIndex % loads.length;
    }
    return columns;
  }
}
