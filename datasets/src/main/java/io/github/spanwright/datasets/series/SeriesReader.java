package io.github.spanwright.datasets.series;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.series.SeriesColumn.Kind;
import io.github.spanwright.datasets.text.DelimitedRow;
import io.github.spanwright.datasets.text.ErrorExcerpt;
import io.github.spanwright.datasets.text.NumberStyle;
import io.github.spanwright.datasets.text.ParsedTimestamp;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.Reader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one file whose layout is known. */
final class SeriesReader {
  private static final int MAX_VALUE_COUNT = 20_000_000;
  private static final Pattern SUMMARY_LABEL =
      Pattern.compile(
          "(?i)(grand |sub)?(total|sum|mean|average|avg|median|min|minimum|max|maximum|count)s?:?");

  /** Matches text that may be a heading, as "p95", or a mistyped number, as "O.5". */
  private static final Pattern AMBIGUOUS_HEADING = Pattern.compile("\\p{L}[.,]?\\d[\\d.,]*");

  private static final Pattern SOURCE_HEADING =
      Pattern.compile(
          "(?i)(host|machine|node|site|server|instance|device|link|cluster|sensor|metric|series)([ _-]?(name|id))?");
  private static final Pattern ANNOTATION_HEADING =
      Pattern.compile("(?i)status|state|notes?|comments?|level|(week)?day|month|quality");

  private final Map<Integer, String> requiredValues = new HashMap<>();

  /** The first value of each column that may distinguish series, by column index. */
  private final Map<Integer, String> seriesKeys = new TreeMap<>();

  private final SeriesFileLayout layout;
  private final SeriesColumn column;
  private final NumberStyle numberStyle;
  private final List<SeriesColumn> timeColumns;
  private final NumberStyle timeNumberStyle;
  private final DoubleArrayList values = new DoubleArrayList();
  private final RowTimestamps timestamps = new RowTimestamps();
  private String unit = "";
  private long skippedRowCount;
  private long firstSkippedLine;

  SeriesReader(SeriesFileLayout layout, @Nullable String columnName, Map<String, String> filters) {
    this.layout = layout;
    column = layout.selectColumn(columnName);
    filters.forEach(
        (heading, value) -> requiredValues.put(layout.selectColumn(heading).columnIndex(), value));
    layout.columns().stream()
        .filter(
            candidate -> candidate.columnIndex() != column.columnIndex() && isSeriesKey(candidate))
        .forEach(candidate -> seriesKeys.put(candidate.columnIndex(), ""));
    numberStyle = column.detectNumberStyle();
    timeColumns = layout.findTimeColumns(column);
    timeNumberStyle = timeColumns.isEmpty() ? numberStyle : timeColumns.get(0).detectNumberStyle();
  }

  Series readSeries(Reader text, Consumer<String> notices) {
    DelimitedRow.readRows(
        text,
        layout.separator(),
        rows ->
            rows.filter(row -> row.lineNumber() >= layout.firstDataLine()).forEach(this::readRow));
    if (values.isEmpty()) {
      throw new BadInputException("column " + column.getQuotedName() + " holds no measurement");
    }
    double[] sortedValues = timestamps.sortChronologically(values.toDoubleArray(), notices);
    if (layout.hasTitle()) {
      long line = layout.header() == null ? layout.firstDataLine() : layout.header().lineNumber();
      notices.accept("took the text above line " + line + " as a title");
    }
    if (layout.columns().size() == 1 && AMBIGUOUS_HEADING.matcher(column.heading()).matches()) {
      notices.accept("took " + column.getQuotedName() + " as the heading, not as a measurement");
    }
    if (skippedRowCount > 0) {
      notices.accept(
          skippedRowCount == 1
              ? "left out line " + firstSkippedLine + ", which holds no measurement"
              : "left out %d rows without a measurement, the first on line %d"
                  .formatted(skippedRowCount, firstSkippedLine));
    }
    return new Series(column.getName(), unit, sortedValues);
  }

  /**
   * Returns whether the column may distinguish series: it has a heading such as "host", or repeats
   * a few labels.
   */
  private static boolean isSeriesKey(SeriesColumn candidate) {
    long distinctLabelCount = candidate.sample().stream().distinct().count();
    return SOURCE_HEADING.matcher(candidate.heading()).matches()
        || (candidate.kind() == Kind.TEXT
            && 2 * distinctLabelCount <= candidate.sample().size()
            && !ANNOTATION_HEADING.matcher(candidate.heading()).matches());
  }

  private void readRow(DelimitedRow row) {
    String cell = SeriesColumn.getCell(row, column.columnIndex());
    if (NumberWithUnit.isMissing(cell) || isNonDataRow(row)) {
      firstSkippedLine = skippedRowCount++ == 0 ? row.lineNumber() : firstSkippedLine;
      return;
    }
    if (!belongsToSeries(row)) {
      return;
    }
    if (row.findEndColumn() > layout.columns().size()) {
      throw row.createException(
          "the row has %d cells, but the table has %d columns; put a cell that holds the separator in quotes"
              .formatted(row.findEndColumn(), layout.columns().size()));
    }
    if (values.size() == MAX_VALUE_COUNT) {
      throw row.createException("the limit is 20 million measurements; give the latest ones");
    }
    try {
      values.add(column.kind() == Kind.TIMESTAMP ? parseDuration(cell) : parseNumber(cell));
      if (!timeColumns.isEmpty()) {
        timestamps.addTimestamp(parseTimestamp(row));
      }
    } catch (BadInputException e) {
      throw row.createException(String.valueOf(e.getMessage()));
    }
  }

  /** Returns whether the row passes the filters, and rejects one that starts a second series. */
  private boolean belongsToSeries(DelimitedRow row) {
    for (Map.Entry<Integer, String> required : requiredValues.entrySet()) {
      if (!SeriesColumn.getCell(row, required.getKey()).equals(required.getValue())) {
        return false;
      }
    }
    for (Map.Entry<Integer, String> key : seriesKeys.entrySet()) {
      String value = SeriesColumn.getCell(row, key.getKey());
      if (key.getValue().isEmpty()) {
        key.setValue(value);
      } else if (!value.isEmpty() && !value.equals(key.getValue())) {
        SeriesColumn keyColumn = layout.columns().get(key.getKey());
        throw row.createException(
            "column %s has both %s and %s, so the file holds several series; select one with --where %s=VALUE"
                .formatted(
                    keyColumn.getQuotedName(),
                    ErrorExcerpt.of(key.getValue()),
                    ErrorExcerpt.of(value),
                    keyColumn.getName()));
      }
    }
    return true;
  }

  /**
   * Returns whether the row is a comment, a summary, or a repeated header from concatenated
   * exports.
   */
  private boolean isNonDataRow(DelimitedRow row) {
    String firstCell = row.cells().get(row.findStartColumn());
    return !Character.isDigit(firstCell.charAt(0))
        && (SeriesFileLayout.isComment(row)
            || (SUMMARY_LABEL.matcher(firstCell).matches() && hasRareLabel(row))
            || (layout.header() != null
                && row.getTrimmedCells().equals(layout.header().getTrimmedCells())));
  }

  /**
   * Returns whether the row's label is infrequent. A label such as "Average" on every row names the
   * statistic and does not mark a summary.
   */
  private boolean hasRareLabel(DelimitedRow row) {
    String label = row.cells().get(row.findStartColumn());
    return row.findStartColumn() >= layout.columns().size()
        || 2
                * layout.columns().get(row.findStartColumn()).sample().stream()
                    .filter(label::equals)
                    .count()
            <= column.sample().size();
  }

  private double parseNumber(String cell) {
    NumberWithUnit quantity = NumberWithUnit.of(cell);
    boolean sameUnit = !values.isEmpty() && quantity.unit().equals(unit);
    if (!sameUnit && !NumberWithUnit.isQuantity(cell)) {
      throw new BadInputException(ErrorExcerpt.of(cell) + " is not a number");
    }
    if (!sameUnit && !values.isEmpty()) {
      throw new BadInputException(
          "%s is not %s, as the rows above are; export raw numbers in one unit"
              .formatted(ErrorExcerpt.of(cell), unit.isEmpty() ? "a bare number" : "in " + unit));
    }
    unit = quantity.unit();
    return numberStyle.parse(quantity.number().isEmpty() ? cell : quantity.number());
  }

  private double parseDuration(String cell) {
    if (!cell.matches("\\d{1,4}:[0-5]\\d:[0-5]\\d([.,]\\d+)?")) {
      throw new BadInputException(
          ErrorExcerpt.of(cell) + " is neither a number nor a duration such as 1:05:30");
    }
    unit = "s";
    return Objects.requireNonNull(ParsedTimestamp.of(cell)).dayFirstSeconds();
  }

  private ParsedTimestamp parseTimestamp(DelimitedRow row) {
    String text = SeriesColumn.getCell(row, timeColumns.get(0).columnIndex());
    if (timeColumns.get(0).kind() == Kind.NUMBER && !text.isEmpty()) {
      double time = timeNumberStyle.parse(NumberWithUnit.of(text).number());
      return new ParsedTimestamp(time, time, true);
    }
    ParsedTimestamp timestamp =
        ParsedTimestamp.of(
            timeColumns.size() == 1
                ? text
                : text + " " + SeriesColumn.getCell(row, timeColumns.get(1).columnIndex()));
    if (timestamp == null) {
      throw new BadInputException(
          ErrorExcerpt.of(text) + " is not a date or time; correct it, or remove the row");
    }
    return timestamp;
  }
}
