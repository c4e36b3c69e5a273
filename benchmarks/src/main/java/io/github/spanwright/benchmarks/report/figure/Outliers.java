package io.github.spanwright.benchmarks.report.figure;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Excludes outliers from an axis range so that one extreme value does not compress all other
 * values.
 */
public final class Outliers {
  private static final double MAX_MEDIAN_RATIO = 4;

  private Outliers() {}

  /**
   * Returns the largest of {@code values} that is at most four times the median, or the maximum if
   * the median is 0.
   */
  public static double computeAxisLimit(DoubleStream values) {
    double[] sortedValues = values.sorted().toArray();
    double median = sortedValues[sortedValues.length / 2];
    return Arrays.stream(sortedValues)
        .filter(value -> median == 0 || value <= MAX_MEDIAN_RATIO * median)
        .max()
        .orElseThrow();
  }
}
