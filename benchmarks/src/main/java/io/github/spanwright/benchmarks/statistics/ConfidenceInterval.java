package io.github.spanwright.benchmarks.statistics;

import java.util.Arrays;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A mean with its 95% confidence interval from Student's t-distribution, assuming independent
 * values. The bounds are NaN for fewer than two values; the mean is NaN for no values.
 */
public record ConfidenceInterval(double mean, double low, double high) {
  private static final double UPPER_QUANTILE = 0.975;

  public static ConfidenceInterval ofMean(double... values) {
    double mean = StatUtils.mean(values);
    if (values.length < 2) {
      return new ConfidenceInterval(mean, Double.NaN, Double.NaN);
    }
    // The distribution is not sampled, so it needs no random generator.
    TDistribution distribution = new TDistribution(null, values.length - 1);
    double standardError = Math.sqrt(StatUtils.variance(values, mean) / values.length);
    double margin = distribution.inverseCumulativeProbability(UPPER_QUANTILE) * standardError;
    return new ConfidenceInterval(mean, mean - margin, mean + margin);
  }

  /**
   * Returns the geometric mean of positive values, with the interval computed from their
   * logarithms.
   */
  public static ConfidenceInterval ofGeometricMean(double... values) {
    ConfidenceInterval logarithms = ofMean(Arrays.stream(values).map(StrictMath::log).toArray());
    return new ConfidenceInterval(
        StrictMath.exp(logarithms.mean),
        StrictMath.exp(logarithms.low),
        StrictMath.exp(logarithms.high));
  }

  /** Returns the interval clamped to {@code [min, max]}, the range of possible values. */
  public ConfidenceInterval clampBounds(double min, double max) {
    return new ConfidenceInterval(mean, Math.max(min, low), Math.min(max, high));
  }
}
