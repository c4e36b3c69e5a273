package io.github.spanwright.heuristics.transform;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.collect.MinTournamentTree;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.naming.Variant;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Creates Pegasus's four partitioning strategies from a variant's options. Each runs in O(n log n).
 */
final class ClusterPartitioners {
  private static final int DEFAULT_SIZE = 10;
  private static final double DEFAULT_SECONDS = 3600;

  private ClusterPartitioners() {}

  static ClusterPartitioner createByCountOrWork(Variant variant) {
    return variant.options().containsKey("seconds")
        ? createByWork(variant)
        : createByCount(variant);
  }

  /**
   * Creates a partitioner that splits the tasks into consecutive ranges: either {@code size} tasks
   * per range, or {@code count} ranges in total.
   */
  static ClusterPartitioner createByCount(Variant variant) {
    if (hasCountOption(variant)) {
      int clusterCount = variant.integer("count", 1, 1);
      return work -> partitionEvenly(work.length, clusterCount);
    }
    int clusterSize = variant.integer("size", DEFAULT_SIZE, 1);
    return work ->
        IntStream.range(0, work.length).map(taskIndex -> taskIndex / clusterSize).toArray();
  }

  /**
   * Creates a partitioner that assigns tasks in order of decreasing work, by first fit or to the
   * least loaded of {@code count} clusters.
   */
  static ClusterPartitioner createByWork(Variant variant) {
    if (hasCountOption(variant)) {
      int clusterCount = variant.integer("count", 1, 1);
      return work -> assignToLeastLoaded(work, Math.min(clusterCount, work.length));
    }
    long capacityMicros = Micros.of(variant.getDouble("seconds", DEFAULT_SECONDS));
    return work -> assignFirstFit(work, capacityMicros);
  }

  private static boolean hasCountOption(Variant variant) {
    List<String> specifiedKeys =
        Stream.of("size", "count", "seconds").filter(variant.options()::containsKey).toList();
    if (specifiedKeys.size() > 1) {
      throw new BadInputException(
          variant.name()
              + ": "
              + String.join(" and ", specifiedKeys)
              + " are mutually exclusive; specify one");
    }
    return specifiedKeys.contains("count");
  }

  /**
   * Partitions into consecutive ranges. The first {@code taskCount % clusterCount} ranges have one
   * extra task.
   */
  private static int[] partitionEvenly(int taskCount, int clusterCount) {
    int[] clusters = new int[taskCount];
    int start = 0;
    for (int clusterIndex = 0; start < taskCount; clusterIndex++) {
      int end =
          start + taskCount / clusterCount + (clusterIndex < taskCount % clusterCount ? 1 : 0);
      Arrays.fill(clusters, start, end, clusterIndex);
      start = end;
    }
    return clusters;
  }

  private static int[] assignToLeastLoaded(double[] work, int clusterCount) {
    MinTournamentTree loads = new MinTournamentTree(clusterCount, 0);
    int[] clusters = new int[work.length];
    for (int taskIndex : sortByDecreasingWork(work)) {
      clusters[taskIndex] = loads.findMinIndex();
      loads.setKey(
          clusters[taskIndex],
          Micros.requireInRange(loads.getMinKey() + Micros.of(work[taskIndex])));
    }
    return clusters;
  }

  /**
   * Applies first-fit decreasing. A task longer than {@code capacityMicros} gets a separate
   * cluster.
   */
  private static int[] assignFirstFit(double[] work, long capacityMicros) {
    MinTournamentTree loads = new MinTournamentTree(work.length, 0);
    int[] clusters = new int[work.length];
    for (int taskIndex : sortByDecreasingWork(work)) {
      long workMicros = Micros.of(work[taskIndex]);
      clusters[taskIndex] = loads.findFirstIndexAtMost(Math.max(0, capacityMicros - workMicros));
      loads.setKey(clusters[taskIndex], loads.getKey(clusters[taskIndex]) + workMicros);
    }
    return clusters;
  }

  private static int[] sortByDecreasingWork(double[] work) {
    int[] order = IntStream.range(0, work.length).toArray();
    IntArrays.stableSort(order, (a, b) -> Double.compare(work[b], work[a]));
    return order;
  }
}
