package io.github.spanwright.core.capacity;

import io.github.spanwright.core.BadInputException;

/**
 * The family size thresholds of {@link DataPlan#THRESHOLD} and {@link DataPlan#TIERED}. The size of
 * a family is its job count.
 *
 * @param spread families with more jobs use all sites
 * @param home families with fewer jobs run at the home site, in the tiered plan
 */
public record Thresholds(int spread, int home) {
  /** The values of Espinosa (2011), section 6.5. */
  public static final Thresholds PAPER = new Thresholds(60, 20);

  /**
   * Validates the sizes.
   *
   * @param spread families with more jobs use all sites
   * @param home families with fewer jobs run at the home site, in the tiered plan
   * @throws BadInputException if one is negative
   */
  public Thresholds {
    if (spread < 0 || home < 0) {
      throw new BadInputException(
          "a family's size must be 0 or more, not " + Math.min(spread, home));
    }
  }
}
