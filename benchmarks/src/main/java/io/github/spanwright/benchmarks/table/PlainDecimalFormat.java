package io.github.spanwright.benchmarks.table;

import java.math.BigDecimal;
import java.util.Optional;

/** Formats numbers for machine-readable output: full precision and no exponent. */
final class PlainDecimalFormat {
  private PlainDecimalFormat() {}

  /**
   * Returns the decimal string, or empty for infinity and NaN, which JSON and spreadsheets cannot
   * represent.
   */
  static Optional<String> of(Number number) {
    return Double.isFinite(number.doubleValue())
        ? Optional.of(new BigDecimal(number.toString()).stripTrailingZeros().toPlainString())
        : Optional.empty();
  }
}
