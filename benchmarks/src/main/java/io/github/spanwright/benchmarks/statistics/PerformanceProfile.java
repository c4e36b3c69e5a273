package io.github.spanwright.benchmarks.statistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * For each ratio, the fraction of problems on which a method is within that ratio of the best
 * method (Dolan and Moré, Mathematical Programming 91, 2002).
 *
 * @param steps the steps of the curve in order of ascending ratio; the curve is 0 before the first
 */
public record PerformanceProfile(List<Step> steps) {
  /** A step at which the curve rises to {@code fraction}, between 0 and 1. */
  public record Step(double ratio, double fraction) {}

  public PerformanceProfile {
    steps = List.copyOf(steps);
  }

  /** Creates a profile from one ratio to the best per problem; infinity denotes a failure. */
  public static PerformanceProfile of(double... ratios) {
    double[] sortedRatios = Arrays.stream(ratios).filter(Double::isFinite).sorted().toArray();
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < sortedRatios.length; i++) {
      if (i + 1 == sortedRatios.length || sortedRatios[i + 1] > sortedRatios[i]) {
        steps.add(new Step(sortedRatios[i], (i + 1.0) / ratios.length));
      }
    }
    return new PerformanceProfile(steps);
  }

  public double getFractionWithin(double ratio) {
    return steps.stream()
        .filter(step -> step.ratio <= ratio)
        .mapToDouble(Step::fraction)
        .max()
        .orElse(0);
  }
}
