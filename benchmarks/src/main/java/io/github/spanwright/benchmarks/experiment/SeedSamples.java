package io.github.spanwright.benchmarks.experiment;

import io.github.spanwright.benchmarks.statistics.ConfidenceInterval;
import io.github.spanwright.benchmarks.table.ColumnUnit;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Computes 95% confidence intervals over samples with one value per seed. */
final class SeedSamples {
  private SeedSamples() {}

  static LongStream streamSeeds(ExperimentRunner runner) {
    return LongStream.range(0, runner.seedCount()).map(offset -> runner.firstSeed() + offset);
  }

  /** Adds the three columns of an interval. */
  static void addIntervalColumns(
      ExperimentTableBuilder tableBuilder, String key, String heading, ColumnUnit unit) {
    tableBuilder
        .addColumn(key, heading, unit)
        .addColumn(key + "Low", "from", unit)
        .addColumn(key + "High", "to", unit);
  }

  static DoubleStream toRowValues(ConfidenceInterval interval) {
    return DoubleStream.of(interval.mean(), interval.low(), interval.high());
  }

  /**
   * Returns the row values of the mean, and of the geometric mean of the per-seed ratios to {@code
   * baselineValues}.
   */
  static DoubleStream computeMeanAndRatio(double[] values, double[] baselineValues) {
    double[] ratios =
        IntStream.range(0, values.length).mapToDouble(i -> values[i] / baselineValues[i]).toArray();
    return DoubleStream.concat(
        toRowValues(ConfidenceInterval.ofMean(values)),
        toRowValues(ConfidenceInterval.ofGeometricMean(ratios)));
  }
}
