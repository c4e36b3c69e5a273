package io.github.spanwright.datasets.text;

import io.github.spanwright.core.BadInputException;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Parses durations with explicit units, such as {@code 1-02:03:04} and {@code 2m 30s}. */
public final class DurationParser {
  private static final Pattern CLOCK_PATTERN =
      Pattern.compile("(?:(\\d{1,6})(?:-| days?,? ))?(\\d{1,6}):([0-5]\\d):([0-5]\\d(?:\\.\\d+)?)");
  private static final Pattern SHORT_CLOCK_PATTERN =
      Pattern.compile("(\\d{1,6}):([0-5]\\d(?:\\.\\d+)?)");
  private static final Pattern TERM_PATTERN = Pattern.compile("\\G(\\d[\\d.,]*) ?(\\p{L}+) *");
  private static final Map<String, Double> UNIT_SECONDS =
      Map.of(
          "ms|msecs?|millis|milliseconds?", 1e-3,
          "s|secs?|seconds?", 1.0,
          "m|mins?|minutes?", 60.0,
          "h|hrs?|hours?", 3600.0,
          "d|days?", 86_400.0);
  private static final Map<Pattern, Double> UNIT_PATTERNS =
      UNIT_SECONDS.entrySet().stream()
          .collect(
              Collectors.toMap(
                  unit -> Pattern.compile("(?i)" + unit.getKey()), Map.Entry::getValue));

  private DurationParser() {}

  /** Returns the seconds in a unit such as {@code min}, or empty if it is not a unit of time. */
  public static OptionalDouble parseUnit(String unit) {
    return UNIT_PATTERNS.entrySet().stream()
        .filter(entry -> entry.getKey().matcher(unit).matches())
        .mapToDouble(Map.Entry::getValue)
        .findAny();
  }

  /**
   * Returns the duration in seconds, or empty if the text has no units.
   *
   * @param shortClockIsMinutes whether {@code 12:30} is known to be minutes and seconds; otherwise
   *     it is rejected
   */
  public static OptionalDouble parseSeconds(
      String text, NumberStyle numberStyle, boolean shortClockIsMinutes) {
    if (text.indexOf(':') < 0) {
      return text.isEmpty() || !Character.isLetter(text.charAt(text.length() - 1))
          ? OptionalDouble.empty()
          : sumTerms(text, numberStyle);
    }
    if (SHORT_CLOCK_PATTERN.matcher(text).matches() && !shortClockIsMinutes) {
      throw new BadInputException(
          ErrorExcerpt.of(text) + " may be hours:minutes or minutes:seconds; write h:mm:ss");
    }
    Matcher clockMatcher =
        CLOCK_PATTERN.matcher(SHORT_CLOCK_PATTERN.matcher(text).matches() ? "0:" + text : text);
    if (!clockMatcher.matches()) {
      return OptionalDouble.empty();
    }
    double hours =
        (clockMatcher.group(1) == null ? 0 : 24.0 * Integer.parseInt(clockMatcher.group(1)))
            + Integer.parseInt(clockMatcher.group(2));
    return OptionalDouble.of(
        (hours * 60 + Integer.parseInt(clockMatcher.group(3))) * 60
            + Double.parseDouble(clockMatcher.group(4)));
  }

  private static OptionalDouble sumTerms(String text, NumberStyle numberStyle) {
    double seconds = 0;
    int parsedLength = 0;
    for (Matcher termMatcher = TERM_PATTERN.matcher(text);
        termMatcher.find();
        parsedLength = termMatcher.end()) {
      seconds +=
          numberStyle.parseOrInfer(termMatcher.group(1))
              * parseUnit(termMatcher.group(2)).orElse(Double.NaN);
    }
    return parsedLength == text.length() && !Double.isNaN(seconds)
        ? OptionalDouble.of(seconds)
        : OptionalDouble.empty();
  }
}
