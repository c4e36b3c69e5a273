package io.github.spanwright.core.internal.text;

import io.github.spanwright.core.BadInputException;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses units of size and bandwidth, such as GB, MiB/s, Gbit/s and Mbps. */
public final class ByteUnits {
  private static final String SIZE_REGEX = "(?:([kmgt])(i?))?(bytes?|bits?|b)";
  private static final Pattern SIZE_UNIT = Pattern.compile("(?i)" + SIZE_REGEX);
  private static final Pattern RATE_UNIT =
      Pattern.compile("(?i)" + SIZE_REGEX + "[ _]?(?:/|per|p|_)[ _]?(?:s|sec|second)");
  private static final Pattern BITS = Pattern.compile("(?i:.*bit.*)|.*bps|[KMGT]b.*");
  private static final Pattern AMOUNT = Pattern.compile("(\\d*\\.?\\d+(?:[eE][-+]?\\d+)?) ?(.*)");

  private ByteUnits() {}

  /** Returns the bytes in a size unit; empty if {@code unit} is not one. */
  public static OptionalDouble parseSizeUnit(String unit) {
    return computeUnitBytes(SIZE_UNIT.matcher(unit), unit.toLowerCase(Locale.ROOT).contains("bit"));
  }

  /** Returns the bytes per second in a bandwidth unit, if it is one. Mb/s and Mbps mean bits. */
  public static OptionalDouble parseRateUnit(String unit) {
    return computeUnitBytes(
        RATE_UNIT.matcher(unit), BITS.matcher(unit).matches() && !unit.contains("yte"));
  }

  /** Returns the bytes per second in a text such as {@code 125e6} or {@code 1 Gbit/s}. */
  public static double parseBandwidth(String text) {
    Matcher amountMatcher = AMOUNT.matcher(text.strip());
    if (amountMatcher.matches()) {
      OptionalDouble unitBytesPerSecond =
          amountMatcher.group(2).isEmpty()
              ? OptionalDouble.of(1)
              : parseRateUnit(amountMatcher.group(2));
      double bytesPerSecond =
          Double.parseDouble(amountMatcher.group(1)) * unitBytesPerSecond.orElse(0);
      if (bytesPerSecond > 0 && Double.isFinite(bytesPerSecond)) {
        return bytesPerSecond;
      }
    }
    throw new BadInputException(
        "a bandwidth must be above 0, as in 125e6, 5.06MB/s or 1Gbit/s, not '" + text + "'");
  }

  private static OptionalDouble computeUnitBytes(Matcher unitMatcher, boolean isBits) {
    if (!unitMatcher.matches()) {
      return OptionalDouble.empty();
    }
    String prefix = unitMatcher.group(1);
    int power = prefix == null ? 0 : "kmgt".indexOf(prefix.toLowerCase(Locale.ROOT)) + 1;
    double base = power > 0 && !unitMatcher.group(2).isEmpty() ? 1024 : 1000;
    return OptionalDouble.of(Math.pow(base, power) / (isBits ? Byte.SIZE : 1));
  }
}
