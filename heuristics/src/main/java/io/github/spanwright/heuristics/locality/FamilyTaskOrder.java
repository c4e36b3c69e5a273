package io.github.spanwright.heuristics.locality;

import io.github.spanwright.heuristics.grouping.InterruptibleSort;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Determines the scheduling order of the tasks of one family. */
final class FamilyTaskOrder {
  private static final int STRATUM_COUNT = 32;

  private FamilyTaskOrder() {}

  static int[] of(int[] taskIndexes, TaskResourceDemands demands, LocalityParameters parameters) {
    if (taskIndexes.length == 1) {
      return taskIndexes;
    }
    InterruptibleSort.sortByKey(taskIndexes, taskIndex -> -demands.getPathWork(taskIndex));
    if (Arrays.stream(taskIndexes).anyMatch(demands::hasDependentsOutsideChain)) {
      return parameters.prioritizeLongPaths()
          ? taskIndexes
          : interleaveByPathWork(taskIndexes, demands);
    }
    return sortByJohnsonsRule(taskIndexes, demands);
  }

  /**
   * Sorts the tasks by increasing bytes per second of work, so that transfers overlap with
   * computation.
   */
  private static int[] sortByJohnsonsRule(int[] taskIndexes, TaskResourceDemands demands) {
    InterruptibleSort.sortByKey(taskIndexes, demands::getUnsharedBytesPerLoad);
    return taskIndexes;
  }

  /**
   * Interleaves tasks with long and short paths, so that the short ones keep idle sites busy while
   * the long ones run.
   */
  private static int[] interleaveByPathWork(
      int[] tasksByDecreasingPath, TaskResourceDemands demands) {
    double maxPathWork = demands.getPathWork(tasksByDecreasingPath[0]);
    int[] stratumSizes = new int[STRATUM_COUNT + 1];
    int[] rankInStratum = new int[tasksByDecreasingPath.length];
    for (int i = 0; i < rankInStratum.length; i++) {
      rankInStratum[i] =
          stratumSizes[
              (int)
                  (demands.getPathWork(tasksByDecreasingPath[i]) / maxPathWork * STRATUM_COUNT)]++;
    }
    int[] positions = IntStream.range(0, rankInStratum.length).toArray();
    IntArrays.radixSortIndirect(positions, rankInStratum, true);
    return IntStream.of(positions).map(position -> tasksByDecreasingPath[position]).toArray();
  }
}
