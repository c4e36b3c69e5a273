package io.github.spanwright.heuristics.transform;

/** Partitions a group of tasks into clusters. */
@FunctionalInterface
interface ClusterPartitioner {
  /**
   * Returns the cluster index of each task, given the work of each. Indexes are less than {@code
   * work.length}.
   */
  int[] assignClusters(double[] work);
}
