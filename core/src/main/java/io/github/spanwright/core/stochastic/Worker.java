package io.github.spanwright.core.stochastic;

import io.github.spanwright.core.BadInputException;

/**
 * A host that can process a part of divisible work.
 *
 * @param id the worker's name
 * @param secondsPerUnit the mean time of one unit of work
 * @param deviation the standard deviation of that time, in seconds
 * @param overhead the fixed time in seconds, incurred if the worker receives any work
 */
public record Worker(String id, double secondsPerUnit, double deviation, double overhead) {
  /**
   * Validates the times.
   *
   * @param id the worker's name
   * @param secondsPerUnit the mean time of one unit of work
   * @param deviation the standard deviation of that time, in seconds
   * @param overhead the fixed time in seconds, incurred if the worker receives any work
   * @throws BadInputException if a time is negative or not finite, or {@code secondsPerUnit} is 0
   */
  public Worker {
    boolean finite = Double.isFinite(secondsPerUnit + deviation + overhead);
    if (!(finite && secondsPerUnit > 0 && deviation >= 0 && overhead >= 0)) {
      throw new BadInputException(
          "worker '%s' needs a time per unit above 0, and a deviation and an overhead of 0 or more, not %s, %s and %s"
              .formatted(id, secondsPerUnit, deviation, overhead));
    }
  }

  double computeUnitSeconds(double k) {
    return secondsPerUnit + k * deviation;
  }

  /** Returns the time to process the units, at {@code k} standard deviations above the mean. */
  double computeEndSeconds(long unitCount, double k) {
    return unitCount == 0 ? 0 : overhead + (double) unitCount * computeUnitSeconds(k);
  }
}
