package io.github.spanwright.datasets.series;

import io.github.spanwright.datasets.text.NumberStyle;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A cell split into a number and a possibly empty unit, as in {@code 12.5 MB/s}. */
record NumberWithUnit(String number, String unit) {
  private static final Pattern MISSING_VALUE_PATTERN =
      Pattern.compile("#[a-z/0]+[!?]|#n/?[av]|-?nan");
  private static final Set<String> MISSING_VALUES =
      Set.of("", "-", "--", "\u2013", "\u2014", "?", "na", "n/a", "none", "null", "undefined");
  private static final Pattern UNIT = Pattern.compile("%?|[\\p{L}\u00b0][\\p{L}/]{0,11}");

  /**
   * Matches text with digits but without a word, a unit such as "1/s", or a leading letter as in
   * "p95".
   */
  private static final Pattern MALFORMED_NUMBER =
      Pattern.compile("(?!\\p{L}|.*[\\p{L}/]\\p{L}).*\\d.*");

  static NumberWithUnit of(String cell) {
    int numberEndIndex = cell.length();
    while (numberEndIndex > 0
        && !Character.isDigit(cell.charAt(numberEndIndex - 1))
        && cell.charAt(numberEndIndex - 1) != '.') {
      numberEndIndex--;
    }
    // Spreadsheets may write a no-break space before the unit, and U+2212 as the minus sign.
    return new NumberWithUnit(
        cell.substring(0, numberEndIndex).replace('\u2212', '-'),
        cell.substring(numberEndIndex).replace('\u00a0', ' ').replace('\u202f', ' ').strip());
  }

  static boolean isQuantity(String cell) {
    NumberWithUnit quantity = of(cell);
    return NumberStyle.isNumber(quantity.number) && UNIT.matcher(quantity.unit).matches();
  }

  /** Returns whether a non-numeric cell is more likely a malformed number than a heading. */
  static boolean isMalformedNumber(String cell) {
    return MALFORMED_NUMBER.matcher(cell).matches();
  }

  /** Returns whether the cell is empty or a missing-value marker. */
  static boolean isMissing(String cell) {
    if (!cell.isEmpty() && Character.isDigit(cell.charAt(0))) {
      return false;
    }
    String lowercaseCell = cell.toLowerCase(Locale.ROOT);
    return MISSING_VALUES.contains(lowercaseCell)
        || MISSING_VALUE_PATTERN.matcher(lowercaseCell).matches();
  }
}
