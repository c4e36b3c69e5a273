package io.github.spanwright.datasets.series;

import io.github.spanwright.datasets.text.InputFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** One column of measurements from a file, in chronological order. */
public final class Series {
  private final String column;
  private final String unit;
  private final double[] values;

  Series(String column, String unit, double[] values) {
    this.column = column;
    this.unit = unit;
    this.values = values;
  }

  /**
   * Reads a delimited text file, such as CSV or TSV, with or without a header.
   *
   * @param column a heading or a 1-based column number; null if only one column contains
   *     measurements
   * @param notices receives messages about skipped or reordered rows
   */
  public static Series read(Path file, @Nullable String column, Consumer<String> notices) {
    return read(file, column, Map.of(), notices);
  }

  /**
   * Reads one series from a file that contains several. See {@link #read(Path, String, Consumer)}.
   *
   * @param filters the required cell value for each of these columns
   */
  public static Series read(
      Path file, @Nullable String column, Map<String, String> filters, Consumer<String> notices) {
    return InputFile.read(
        file,
        input ->
            new SeriesReader(SeriesFileLayout.of(input.peekHead()), column, filters)
                .readSeries(input.getReader(), notice -> notices.accept(file + ": " + notice)));
  }

  /** Returns the column's heading, or its number if it has none. */
  public String getColumnName() {
    return column;
  }

  /**
   * Returns the unit that follows each number, such as {@code %} or {@code MB/s}, or an empty
   * string.
   */
  public String getUnit() {
    return unit;
  }

  /** Returns the values, of which there is at least one. */
  public DoubleStream streamValues() {
    return Arrays.stream(values);
  }
}
