package io.github.spanwright.benchmarks.report.mapping;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Layered graph layout after Sugiyama, Tagawa and Toda (1981): an edge gets a dummy node in each
 * intermediate row, and repeated sweeps sort each row by the mean position of the neighbors. If
 * more than {@link #MAX_DUMMY_COUNT} dummy nodes would be required, none are created and edges pass
 * behind the nodes.
 */
final class LayeredLayout {
  private static final int SWEEP_COUNT = 12;
  private static final int MAX_DUMMY_COUNT = 500;

  private static final double MAX_DUMMY_WIDTH = 12;

  /** The maximum fraction of the row width that dummy nodes may occupy. */
  private static final double MAX_DUMMY_WIDTH_FRACTION = 0.25;

  /** The position of a node or dummy node. */
  static final class Slot {
    final int rowIndex;
    final boolean isNode;
    private final List<Slot> predecessors = new ArrayList<>();
    private final List<Slot> successors = new ArrayList<>();
    double center;
    double width;

    private Slot(int rowIndex, boolean isNode) {
      this.rowIndex = rowIndex;
      this.isNode = isNode;
    }
  }

  private final double width;
  private final double maxNodeWidth;
  private final List<List<Slot>> rows = new ArrayList<>();
  private final List<Slot> nodeSlots = new ArrayList<>();
  private final List<List<Slot>> edgePaths = new ArrayList<>();

  LayeredLayout(MappingGraph graph, double width, double maxNodeWidth) {
    this.width = width;
    this.maxNodeWidth = maxNodeWidth;
    List<Integer> layers =
        graph.nodes().stream().map(MappingGraph.Node::layer).distinct().sorted().toList();
    layers.forEach(layer -> rows.add(new ArrayList<>()));
    graph.nodes().forEach(node -> nodeSlots.add(addSlot(layers.indexOf(node.layer()), true)));
    long dummyCount =
        graph.edges().stream()
            .mapToLong(
                edge ->
                    nodeSlots.get(edge.targetIndex()).rowIndex
                        - nodeSlots.get(edge.sourceIndex()).rowIndex
                        - 1)
            .sum();
    graph
        .edges()
        .forEach(edge -> edgePaths.add(createEdgePath(edge, dummyCount <= MAX_DUMMY_COUNT)));
    rows.forEach(this::assignPositions);
    for (int sweepIndex = 0; sweepIndex < SWEEP_COUNT; sweepIndex++) {
      boolean isDownward = sweepIndex % 2 == 1;
      for (int i = 0; i < rows.size(); i++) {
        sortByBarycenter(rows.get(isDownward ? i : rows.size() - 1 - i), isDownward);
      }
    }
  }

  private Slot addSlot(int rowIndex, boolean isNode) {
    Slot slot = new Slot(rowIndex, isNode);
    rows.get(rowIndex).add(slot);
    return slot;
  }

  private List<Slot> createEdgePath(MappingGraph.Edge edge, boolean useDummies) {
    Slot targetSlot = nodeSlots.get(edge.targetIndex());
    List<Slot> path = new ArrayList<>(List.of(nodeSlots.get(edge.sourceIndex())));
    for (int rowIndex = path.get(0).rowIndex + 1;
        useDummies && rowIndex < targetSlot.rowIndex;
        rowIndex++) {
      path.add(addSlot(rowIndex, false));
    }
    path.add(targetSlot);
    for (int i = 1; i < path.size(); i++) {
      path.get(i - 1).successors.add(path.get(i));
      path.get(i).predecessors.add(path.get(i - 1));
    }
    return path;
  }

  private void sortByBarycenter(List<Slot> row, boolean isDownward) {
    for (Slot slot : row) {
      List<Slot> neighbors = isDownward ? slot.predecessors : slot.successors;
      slot.center =
          neighbors.stream().mapToDouble(neighbor -> neighbor.center).average().orElse(slot.center);
    }
    row.sort(Comparator.comparingDouble(slot -> slot.center));
    assignPositions(row);
  }

  /** Positions the slots of {@code row} contiguously and centers them in the figure. */
  private void assignPositions(List<Slot> row) {
    long nodeCount = row.stream().filter(slot -> slot.isNode).count();
    long dummyCount = row.size() - nodeCount;
    double dummyWidth =
        Math.min(MAX_DUMMY_WIDTH, MAX_DUMMY_WIDTH_FRACTION * width / Math.max(1, dummyCount));
    double nodeWidth = Math.min(maxNodeWidth, (width - dummyCount * dummyWidth) / nodeCount);
    double left = (width - dummyCount * dummyWidth - nodeCount * nodeWidth) / 2;
    for (Slot slot : row) {
      slot.width = slot.isNode ? nodeWidth : dummyWidth;
      slot.center = left + slot.width / 2;
      left += slot.width;
    }
  }

  Slot getNodeSlot(int nodeIndex) {
    return nodeSlots.get(nodeIndex);
  }

  /** Returns the slots of an edge, from source to target. */
  List<Slot> getEdgeSlots(int edgeIndex) {
    return edgePaths.get(edgeIndex);
  }
}
