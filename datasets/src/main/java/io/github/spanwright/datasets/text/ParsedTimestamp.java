package io.github.spanwright.datasets.text;

import java.time.LocalDate;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * A date, a time of day or both, in seconds. A date such as 01/02/2024 has a day-first and a
 * month-first interpretation; an invalid interpretation is NaN.
 */
public record ParsedTimestamp(double dayFirstSeconds, double monthFirstSeconds, boolean hasDate) {
  private static final int SECONDS_PER_DAY = 86_400;
  private static final String MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec";
  private static final String DATE_FIELD =
      "(\\d\\d?|\\d{4}|(?:" + MONTHS.replace(' ', '|') + ")[a-z]{0,6})";
  private static final String DATE_SEPARATOR = "(?:[-/]|[.,] ?| )";
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?";
  private static final String TIME_OF_DAY =
      "(?<hour>\\d{1,4}):(?<minute>\\d\\d)(?::(?<second>\\d\\d(?:[.,]\\d+)?))?\\h?(?<half>[ap]m)?";
  private static final String ZONE =
      " ?(?:z|[a-z]{2,3}t|utc)? ?(?:(?<sign>[-+])(?<zoneHour>\\d\\d):?(?<zoneMinute>\\d\\d)?)?";
  private static final Pattern TIMESTAMP_PATTERN =
      Pattern.compile(
          "%s(?:%s(?:t|,? +|$))?(?:%s%s)?"
              .formatted(
                  WEEKDAY,
                  String.join(DATE_SEPARATOR, DATE_FIELD, DATE_FIELD, DATE_FIELD),
                  TIME_OF_DAY,
                  ZONE));

  private static final Pattern ISO_BASIC_FORMAT =
      Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)T(\\d\\d)(\\d\\d)(\\d\\d)");

  /**
   * Returns the seconds since 1970, in UTC unless the text has an offset; empty unless the text is
   * an unambiguous date.
   */
  public static OptionalDouble parseEpochSeconds(String text) {
    ParsedTimestamp timestamp =
        of(ISO_BASIC_FORMAT.matcher(text).replaceFirst("$1-$2-$3T$4:$5:$6"));
    double[] candidates =
        timestamp == null || !timestamp.hasDate
            ? new double[0]
            : DoubleStream.of(timestamp.dayFirstSeconds, timestamp.monthFirstSeconds)
                .filter(Double::isFinite)
                .distinct()
                .toArray();
    return candidates.length == 1 ? OptionalDouble.of(candidates[0]) : OptionalDouble.empty();
  }

  /** Returns the parsed timestamp, or null if the text is neither a date nor a time. */
  public static @Nullable ParsedTimestamp of(String text) {
    Matcher matcher = TIMESTAMP_PATTERN.matcher(text.toLowerCase(Locale.ROOT));
    if (!matcher.matches() || (matcher.group(1) == null && matcher.group("hour") == null)) {
      return null;
    }
    double timeOfDaySeconds = matcher.group("hour") == null ? 0 : parseTimeOfDay(matcher);
    if (matcher.group(1) == null) {
      return new ParsedTimestamp(timeOfDaySeconds, timeOfDaySeconds, false);
    }
    String firstField = matcher.group(1);
    String secondField = matcher.group(2);
    String thirdField = matcher.group(3);
    boolean yearFirst = firstField.length() == 4 && isDigits(firstField);
    double dayFirstSeconds =
        yearFirst
            ? parseDateSeconds(firstField, secondField, thirdField)
            : parseDateSeconds(thirdField, secondField, firstField);
    double monthFirstSeconds =
        yearFirst ? dayFirstSeconds : parseDateSeconds(thirdField, firstField, secondField);
    return Double.isNaN(dayFirstSeconds) && Double.isNaN(monthFirstSeconds)
        ? null
        : new ParsedTimestamp(
            dayFirstSeconds + timeOfDaySeconds, monthFirstSeconds + timeOfDaySeconds, true);
  }

  private static double parseTimeOfDay(Matcher matcher) {
    double hour = parseOrZero(matcher.group("hour"));
    if (matcher.group("half") != null) {
      hour = hour % 12 + (matcher.group("half").equals("pm") ? 12 : 0);
    }
    double offsetMinutes =
        60 * parseOrZero(matcher.group("zoneHour")) + parseOrZero(matcher.group("zoneMinute"));
    double minute =
        parseOrZero(matcher.group("minute"))
            - ("-".equals(matcher.group("sign")) ? -offsetMinutes : offsetMinutes);
    return 3600 * hour + 60 * minute + parseOrZero(matcher.group("second"));
  }

  private static double parseOrZero(@Nullable String digits) {
    return digits == null ? 0 : Double.parseDouble(digits.replace(',', '.'));
  }

  private static double parseDateSeconds(String year, String month, String day) {
    if (!isDigits(year) || !isDigits(day)) {
      return Double.NaN;
    }
    int monthOfYear =
        isDigits(month) ? Integer.parseInt(month) : MONTHS.indexOf(month.substring(0, 3)) / 4 + 1;
    int dayOfMonth = Integer.parseInt(day);
    if (monthOfYear < 1 || monthOfYear > 12 || dayOfMonth < 1 || dayOfMonth > 31) {
      return Double.NaN;
    }
    int fullYear = Integer.parseInt(year) + (year.length() <= 2 ? 2000 : 0);
    return (double)
        (SECONDS_PER_DAY * (LocalDate.of(fullYear, monthOfYear, 1).toEpochDay() + dayOfMonth - 1));
  }

  private static boolean isDigits(String field) {
    return Character.isDigit(field.charAt(0));
  }
}
