package io.github.spanwright.benchmarks.report.mapping;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Route;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.streaming.Loads;
import io.github.spanwright.core.streaming.Mapping;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Builds the graph of a mapping and marks the tasks on the bottleneck host or the edges whose files
 * cross the bottleneck link. In a large workflow, tasks with the same level and site share a node;
 * adjacent levels or sites are merged if their count exceeds the limit.
 */
final class MappingGraphBuilder {
  private static final int MAX_UNGROUPED_TASK_COUNT = 300;
  private static final int MAX_UNGROUPED_LEVEL_SIZE = 48;
  private static final int MAX_UNGROUPED_LEVEL_COUNT = 60;
  private static final int MAX_GROUPED_LAYER_COUNT = 16;
  private static final int MAX_HORIZONTAL_SITE_GROUP_COUNT = 24;
  private static final int MAX_VERTICAL_SITE_GROUP_COUNT = 7;

  /** The layer of input sites. Task layers start at 0, and {@link #DELIVERY_LAYER} follows them. */
  private static final int INPUT_LAYER = -1;

  private static final int DELIVERY_LAYER = Integer.MAX_VALUE;

  private record NodeKey(int layer, int locationIndex, boolean marked) {}

  /** The members of a node. */
  private static final class NodeGroup {
    final int nodeIndex;
    final int firstTaskIndex;
    int taskCount;
    int minSiteIndex = Integer.MAX_VALUE;
    int maxSiteIndex;

    NodeGroup(int nodeIndex, int firstTaskIndex) {
      this.nodeIndex = nodeIndex;
      this.firstTaskIndex = firstTaskIndex;
    }
  }

  private final Mapping mapping;
  private final Workflow workflow;
  private final Platform platform;
  private final int bottleneckHostIndex;
  private final int bottleneckChannelIndex;
  private final int sitesPerGroup;
  private final Map<NodeKey, NodeGroup> groups = new LinkedHashMap<>();
  private final Map<List<Integer>, Boolean> edges = new LinkedHashMap<>();

  /**
   * Creates a builder; {@code bottleneckResourceIndex} is a resource index of {@link Loads}, or -1
   * for no bottleneck.
   */
  private MappingGraphBuilder(Mapping mapping, int bottleneckResourceIndex) {
    this.mapping = mapping;
    workflow = mapping.problem().workflow();
    platform = mapping.problem().platform();
    bottleneckHostIndex = bottleneckResourceIndex;
    bottleneckChannelIndex = bottleneckResourceIndex - platform.getHostCount();
    boolean isHorizontal =
        workflow.getLevels().getRowCount() + 2 <= GraphDimensions.MAX_HORIZONTAL_ROW_COUNT;
    int maxSiteGroupCount =
        isHorizontal ? MAX_HORIZONTAL_SITE_GROUP_COUNT : MAX_VERTICAL_SITE_GROUP_COUNT;
    sitesPerGroup = (platform.getSiteCount() + maxSiteGroupCount - 1) / maxSiteGroupCount;
  }

  static MappingGraph of(Mapping mapping, int bottleneckResourceIndex) {
    return new MappingGraphBuilder(mapping, bottleneckResourceIndex).build();
  }

  private MappingGraph build() {
    Adjacency levels = workflow.getLevels();
    boolean grouped =
        workflow.getTaskCount() > MAX_UNGROUPED_TASK_COUNT
            || levels.getRowCount() > MAX_UNGROUPED_LEVEL_COUNT
            || IntStream.range(0, levels.getRowCount())
                .anyMatch(levelIndex -> levels.getRowSize(levelIndex) > MAX_UNGROUPED_LEVEL_SIZE);
    int levelsPerLayer =
        grouped
            ? (levels.getRowCount() + MAX_GROUPED_LAYER_COUNT - 1) / MAX_GROUPED_LAYER_COUNT
            : 1;
    int[] nodeIndexByTask = new int[workflow.getTaskCount()];
    for (int levelIndex = 0; levelIndex < levels.getRowCount(); levelIndex++) {
      for (int taskIndex : levels.toArray(levelIndex)) {
        int locationIndex = grouped ? getSiteIndex(taskIndex) / sitesPerGroup : taskIndex;
        NodeKey key =
            new NodeKey(
                levelIndex / levelsPerLayer,
                locationIndex,
                mapping.hostOf(taskIndex) == bottleneckHostIndex);
        nodeIndexByTask[taskIndex] = addToGroup(key, getSiteIndex(taskIndex), taskIndex);
      }
    }
    for (int taskIndex = 0; taskIndex < nodeIndexByTask.length; taskIndex++) {
      addTaskEdges(taskIndex, nodeIndexByTask, grouped);
    }
    List<MappingGraph.Node> nodes =
        groups.entrySet().stream()
            .map(entry -> createNode(entry.getKey(), entry.getValue()))
            .toList();
    return new MappingGraph(
        nodes,
        edges.entrySet().stream()
            .map(
                edge ->
                    new MappingGraph.Edge(
                        edge.getKey().get(0), edge.getKey().get(1), edge.getValue()))
            .filter(
                edge ->
                    nodes.get(edge.sourceIndex()).layer() < nodes.get(edge.targetIndex()).layer())
            .toList(),
        edges.entrySet().stream()
            .filter(Map.Entry::getValue)
            .flatMap(edge -> edge.getKey().stream())
            .collect(Collectors.toSet()),
        grouped);
  }

  private void addTaskEdges(int taskIndex, int[] nodeIndexByTask, boolean grouped) {
    Problem problem = mapping.problem();
    int siteIndex = getSiteIndex(taskIndex);
    workflow.parents().stream(taskIndex)
        .forEach(
            parentIndex ->
                addEdge(nodeIndexByTask[parentIndex], nodeIndexByTask[taskIndex], false));
    for (int fileIndex : workflow.inputs().toArray(taskIndex)) {
      int writerIndex = workflow.getWriterIndex(fileIndex);
      int originSiteIndex =
          writerIndex == Workflow.NO_WRITER
              ? Loads.findOriginSite(problem, fileIndex, siteIndex)
              : getSiteIndex(writerIndex);
      if (writerIndex != Workflow.NO_WRITER) {
        addEdge(
            nodeIndexByTask[writerIndex],
            nodeIndexByTask[taskIndex],
            crossesBottleneck(originSiteIndex, siteIndex));
      } else if (originSiteIndex != siteIndex) {
        addEdge(
            addStorageNode(INPUT_LAYER, originSiteIndex, grouped),
            nodeIndexByTask[taskIndex],
            crossesBottleneck(originSiteIndex, siteIndex));
      }
    }
    for (int fileIndex : workflow.outputs().toArray(taskIndex)) {
      int targetSiteIndex = problem.deliverTo(fileIndex);
      if (targetSiteIndex != Problem.NOWHERE && targetSiteIndex != siteIndex) {
        addEdge(
            nodeIndexByTask[taskIndex],
            addStorageNode(DELIVERY_LAYER, targetSiteIndex, grouped),
            crossesBottleneck(siteIndex, targetSiteIndex));
      }
    }
  }

  private int getSiteIndex(int taskIndex) {
    return platform.getSiteOfHost(mapping.hostOf(taskIndex));
  }

  private int addStorageNode(int layer, int siteIndex, boolean grouped) {
    return addToGroup(
        new NodeKey(layer, grouped ? siteIndex / sitesPerGroup : siteIndex, false), siteIndex, -1);
  }

  private int addToGroup(NodeKey key, int siteIndex, int taskIndex) {
    int nextNodeIndex = groups.size();
    NodeGroup group =
        groups.computeIfAbsent(key, absentKey -> new NodeGroup(nextNodeIndex, taskIndex));
    group.taskCount++;
    group.minSiteIndex = Math.min(group.minSiteIndex, siteIndex);
    group.maxSiteIndex = Math.max(group.maxSiteIndex, siteIndex);
    return group.nodeIndex;
  }

  private void addEdge(int sourceIndex, int targetIndex, boolean marked) {
    edges.merge(List.of(sourceIndex, targetIndex), marked, Boolean::logicalOr);
  }

  private boolean crossesBottleneck(int sourceSiteIndex, int targetSiteIndex) {
    Route route =
        bottleneckChannelIndex < 0 || sourceSiteIndex == targetSiteIndex
            ? null
            : platform.findRoute(sourceSiteIndex, targetSiteIndex);
    return route != null
        && IntStream.range(0, route.getHopCount())
            .anyMatch(hopIndex -> route.getChannelIndex(hopIndex) == bottleneckChannelIndex);
  }

  private MappingGraph.Node createNode(NodeKey key, NodeGroup group) {
    String siteLabel =
        platform.getSiteId(group.minSiteIndex)
            + (group.maxSiteIndex == group.minSiteIndex
                ? ""
                : " to " + platform.getSiteId(group.maxSiteIndex));
    if (group.firstTaskIndex < 0) {
      return new MappingGraph.Node(
          key.layer, key.layer == INPUT_LAYER ? "inputs" : "deliveries", siteLabel, true, false);
    }
    boolean isSingleTask = group.taskCount == 1;
    return new MappingGraph.Node(
        key.layer,
        isSingleTask
            ? workflow.getTaskId(group.firstTaskIndex)
            : ColumnUnit.COUNT.format(group.taskCount) + " tasks",
        isSingleTask || key.marked
            ? platform.host(mapping.hostOf(group.firstTaskIndex)).toString()
            : siteLabel,
        false,
        key.marked);
  }
}
