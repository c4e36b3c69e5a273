package io.github.spanwright.core.model;

import io.github.spanwright.core.BadInputException;
import java.math.BigDecimal;

/**
 * Conversions for times in integer microseconds. Each duration is rounded once and then only added,
 * so ties are exact and a schedule is identical on every JVM.
 */
public final class Micros {
  /** The maximum time in a schedule: about 9,000 years. */
  public static final long MAX = 1L << 58;

  /** A sentinel above every valid time. The sum of two sentinels does not overflow. */
  public static final long NEVER = 1L << 61;

  /** The number of microseconds in a second. */
  public static final double PER_SECOND = 1e6;

  private Micros() {}

  /**
   * {@return the nearest number of microseconds, rounding half up}
   *
   * @param seconds the time to convert
   * @throws BadInputException if it is negative, NaN or above {@link #MAX}
   */
  public static long of(double seconds) {
    double micros = seconds * PER_SECOND;
    if (!(micros >= 0 && micros <= (double) MAX)) {
      throw createRangeException(seconds);
    }
    // From 2^52 every double is an integer, and adding 0.5 could round up to the next one.
    return (long) (micros < 0x1p52 ? micros + 0.5 : micros);
  }

  /**
   * {@return the same as {@link #of}, but {@link #NEVER} for infinity}
   *
   * @param seconds the time to convert
   */
  public static long ofUnbounded(double seconds) {
    return seconds == Double.POSITIVE_INFINITY ? NEVER : of(seconds);
  }

  /**
   * {@return the argument after a range check}
   *
   * @param micros the time to check
   * @throws BadInputException if it exceeds {@link #MAX}
   */
  public static long requireInRange(long micros) {
    if (micros > MAX) {
      throw createRangeException(toSeconds(micros));
    }
    return micros;
  }

  /**
   * {@return the time in seconds}
   *
   * @param micros the time to convert
   */
  public static double toSeconds(long micros) {
    return micros / PER_SECOND;
  }

  /**
   * {@return the exact seconds as a decimal without exponent or trailing zeros}
   *
   * @param micros the time to format
   */
  public static String format(long micros) {
    return BigDecimal.valueOf(micros, 6).stripTrailingZeros().toPlainString();
  }

  private static BadInputException createRangeException(double seconds) {
    return new BadInputException(
        "a time of "
            + seconds
            + " s is outside the range of 0 to 9,000 years; check the units of the input");
  }
}
