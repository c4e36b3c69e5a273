package io.github.spanwright.benchmarks.report.mapping;

import java.util.List;
import java.util.Set;

/**
 * The graph shown in the figure of a mapping. Every edge leads from a lower to a higher layer.
 *
 * @param bottleneckNodeIndexes the nodes that send or receive files over the bottleneck link,
 *     including transfers within a layer
 * @param grouped whether a node may represent multiple tasks
 */
record MappingGraph(
    List<Node> nodes, List<Edge> edges, Set<Integer> bottleneckNodeIndexes, boolean grouped) {
  /** A task, a group of tasks, or a storage site that is the source or destination of files. */
  record Node(int layer, String name, String location, boolean storage, boolean marked) {}

  /** An edge between two node indexes. */
  record Edge(int sourceIndex, int targetIndex, boolean marked) {}
}
