package io.github.spanwright.datasets.series;

import io.github.spanwright.datasets.text.DelimitedRow;
import io.github.spanwright.datasets.text.ErrorExcerpt;
import io.github.spanwright.datasets.text.NumberStyle;
import io.github.spanwright.datasets.text.ParsedTimestamp;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One column of a file.
 *
 * @param columnIndex the 0-based index
 * @param heading the heading, or an empty string
 * @param sample the first non-missing cells
 */
record SeriesColumn(int columnIndex, String heading, Kind kind, List<String> sample) {
  private static final Pattern TIMESTAMP_HEADING =
      Pattern.compile("(time ?stamp|(unix ?)?epoch|unix ?time|date ?time|date|ts)\\b.*");
  private static final Pattern TIME_HEADING =
      Pattern.compile("(t|time|elapsed|(sec(ond)?|min(ute)?|hour|day|week|month|year)s?)\\b.*");
  private static final Pattern COUNTER_HEADING =
      Pattern.compile("i|n|no|nr|id|idx|index|row|run|sample|seq|step|trial");
  private static final double MIN_EPOCH_SECONDS = 1e9;

  /** The predominant type of a column's cells. */
  enum Kind {
    NUMBER,
    TIMESTAMP,
    TEXT;

    static Kind of(String cell) {
      if (ParsedTimestamp.of(cell) != null) {
        return TIMESTAMP;
      }
      return NumberWithUnit.isQuantity(cell) ? NUMBER : TEXT;
    }

    /**
     * Returns the predominant kind. Text before the first number or timestamp may be a title or
     * heading, and is ignored.
     */
    static Kind of(List<String> cells) {
      List<Kind> kinds = cells.stream().map(Kind::of).dropWhile(TEXT::equals).toList();
      for (Kind kind : List.of(NUMBER, TIMESTAMP)) {
        if (!kinds.isEmpty() && 2 * kinds.stream().filter(kind::equals).count() >= kinds.size()) {
          return kind;
        }
      }
      return TEXT;
    }
  }

  static String getCell(DelimitedRow row, int columnIndex) {
    return columnIndex < row.cells().size() ? row.cells().get(columnIndex) : "";
  }

  /** Returns the heading, or otherwise the 1-based number that {@code --column} accepts. */
  String getName() {
    return heading.isEmpty() ? Integer.toString(columnIndex + 1) : heading;
  }

  String getQuotedName() {
    return heading.isEmpty() ? getName() : ErrorExcerpt.of(heading);
  }

  boolean matchesHeading(String name) {
    return normalizeHeading(heading).equals(normalizeHeading(name))
        && !normalizeHeading(name).isEmpty();
  }

  NumberStyle detectNumberStyle() {
    return NumberStyle.of(sample.stream().map(cell -> NumberWithUnit.of(cell).number()));
  }

  /**
   * Returns whether the column's numbers are the rows' timestamps. A non-monotonic "time" column is
   * a measurement.
   */
  boolean isNumericTimeColumn(boolean isLeading) {
    if (kind != Kind.NUMBER) {
      return false;
    }
    String normalizedHeading = normalizeHeading(heading);
    return TIMESTAMP_HEADING.matcher(normalizedHeading).matches()
        || (isLeading
            && TIME_HEADING.matcher(normalizedHeading).matches()
            && isStrictlyMonotonic(0))
        || (isLeading && normalizedHeading.isEmpty() && isStrictlyMonotonic(MIN_EPOCH_SECONDS));
  }

  /** Returns whether the column's numbers only label the rows. */
  boolean isRowCounter(boolean isLeading) {
    String normalizedHeading = normalizeHeading(heading);
    return COUNTER_HEADING.matcher(normalizedHeading).matches()
        || (isLeading && normalizedHeading.isEmpty() && isStrictlyMonotonic(0));
  }

  /**
   * Returns whether the sample is strictly monotonic and its first value is at least {@code
   * minValue}.
   */
  private boolean isStrictlyMonotonic(double minValue) {
    double[] numbers =
        sample.stream()
            .filter(cell -> cell.matches("\\d+([.,]\\d+)?"))
            .mapToDouble(cell -> Double.parseDouble(cell.replace(',', '.')))
            .toArray();
    long stepCount =
        Math.max(RowTimestamps.countChanges(numbers, 1), RowTimestamps.countChanges(numbers, -1));
    return stepCount > 0 && stepCount == numbers.length - 1 && numbers[0] >= minValue;
  }

  private static String normalizeHeading(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", " ").strip();
  }
}
