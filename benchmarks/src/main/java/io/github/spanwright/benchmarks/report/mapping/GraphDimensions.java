package io.github.spanwright.benchmarks.report.mapping;

import io.github.spanwright.benchmarks.report.figure.Figure;
import java.util.Collection;
import java.util.stream.Collectors;

/**
 * The dimensions of a graph figure, in pixels. The layout is top to bottom, or left to right for a
 * wide graph with few layers so that the node labels fit.
 *
 * @param rowLength the length of a row
 * @param rowPitch the distance between consecutive rows
 * @param boxDepth the size of a box in the edge direction
 */
record GraphDimensions(
    boolean isHorizontal, int rowCount, double rowLength, double rowPitch, double boxDepth) {
  static final int MARGIN = 8;
  static final int MAX_HORIZONTAL_ROW_COUNT = 6;

  private static final double PLOT_WIDTH = Figure.WIDTH - 2 * MARGIN;
  private static final double TARGET_HEIGHT = 900;
  private static final int MAX_VERTICAL_ROW_SIZE = 8;
  private static final double MAX_BOX_WIDTH = 130;
  private static final double TWO_LINE_HEIGHT = 30;
  private static final double ONE_LINE_HEIGHT = 14;
  private static final double MAX_ROW_PITCH = 72;
  private static final double MIN_ROW_PITCH = 22;

  static GraphDimensions from(MappingGraph graph) {
    Collection<Long> layerSizes =
        graph.nodes().stream()
            .collect(Collectors.groupingBy(MappingGraph.Node::layer, Collectors.counting()))
            .values();
    int rowCount = Math.max(1, layerSizes.size());
    long maxLayerSize = layerSizes.stream().max(Long::compare).orElse(0L);
    if (maxLayerSize > MAX_VERTICAL_ROW_SIZE && rowCount <= MAX_HORIZONTAL_ROW_COUNT) {
      double boxDepth = Math.min(MAX_BOX_WIDTH, 0.7 * PLOT_WIDTH / rowCount);
      double rowLength = Math.min(TARGET_HEIGHT, 1.4 * TWO_LINE_HEIGHT * maxLayerSize);
      return new GraphDimensions(
          true, rowCount, rowLength, (PLOT_WIDTH - boxDepth) / Math.max(1, rowCount - 1), boxDepth);
    }
    double rowPitch = Math.max(MIN_ROW_PITCH, Math.min(MAX_ROW_PITCH, TARGET_HEIGHT / rowCount));
    return new GraphDimensions(
        false,
        rowCount,
        PLOT_WIDTH,
        rowPitch,
        rowPitch > 1.5 * TWO_LINE_HEIGHT ? TWO_LINE_HEIGHT : ONE_LINE_HEIGHT);
  }

  /** Returns the maximum extent of one box and its gap along a row, in pixels. */
  double getMaxNodeWidth() {
    return isHorizontal ? 1.25 * TWO_LINE_HEIGHT : MAX_BOX_WIDTH;
  }

  double getHeight() {
    return isHorizontal ? rowLength : rowPitch * (rowCount - 1) + boxDepth;
  }
}
