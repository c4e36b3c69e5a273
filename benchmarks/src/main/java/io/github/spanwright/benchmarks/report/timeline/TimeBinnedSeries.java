package io.github.spanwright.benchmarks.report.timeline;

import io.github.spanwright.benchmarks.report.figure.Axis;
import io.github.spanwright.benchmarks.report.figure.ChartBuilder;
import io.github.spanwright.benchmarks.report.figure.PixelRectangle;
import io.github.spanwright.benchmarks.report.figure.SvgPath;
import io.github.spanwright.core.model.Micros;

/** A time series of a run, stored as the mean value in each of a fixed number of bins. */
final class TimeBinnedSeries {
  static final int BIN_COUNT = 300;

  private final double binMicros;

  /** Per-bin corrections for intervals that start or end inside the bin. */
  private final double[] partialBinCorrections = new double[BIN_COUNT + 1];

  /** Difference array of the level between consecutive bins. */
  private final double[] levelDeltas = new double[BIN_COUNT + 1];

  TimeBinnedSeries(long horizonMicros) {
    binMicros = Math.max(1, horizonMicros) / (double) BIN_COUNT;
  }

  /** Adds {@code level} to the series from {@code startMicros} to {@code endMicros}, in O(1). */
  void addInterval(long startMicros, long endMicros, double level) {
    double startPosition = Math.min(BIN_COUNT, startMicros / binMicros);
    double endPosition = Math.min(BIN_COUNT, endMicros / binMicros);
    levelDeltas[(int) startPosition] += level;
    partialBinCorrections[(int) startPosition] -= level * (startPosition - (int) startPosition);
    levelDeltas[(int) endPosition] -= level;
    partialBinCorrections[(int) endPosition] += level * (endPosition - (int) endPosition);
  }

  double[] computeMeans() {
    double[] means = new double[BIN_COUNT];
    double level = 0;
    for (int i = 0; i < BIN_COUNT; i++) {
      level += levelDeltas[i];
      means[i] = level + partialBinCorrections[i];
    }
    return means;
  }

  /** Returns the start time of the bin, in seconds. */
  double getBinStartSeconds(int binIndex) {
    return binIndex * binMicros / Micros.PER_SECOND;
  }

  /**
   * Returns the outline of the area under the series. A level of 1 or more fills the lane height.
   */
  SvgPath createAreaPath(ChartBuilder chartBuilder, Axis timeAxis, PixelRectangle laneArea) {
    double baselineY = laneArea.top() + laneArea.height();
    SvgPath path = new SvgPath().moveTo(laneArea.left(), baselineY);
    double[] means = computeMeans();
    double height = 0;
    for (int i = 0; i < BIN_COUNT; i++) {
      // Round to half pixels so that a constant level produces a single segment.
      double nextHeight = Math.round(2 * laneArea.height() * Math.min(1, means[i])) / 2.0;
      if (nextHeight != height) {
        path.horizontalLineTo(chartBuilder.toPixelX(timeAxis, getBinStartSeconds(i)))
            .verticalLineTo(baselineY - nextHeight);
        height = nextHeight;
      }
    }
    return path.horizontalLineTo(chartBuilder.toPixelX(timeAxis, getBinStartSeconds(BIN_COUNT)))
        .verticalLineTo(baselineY)
        .close();
  }
}
