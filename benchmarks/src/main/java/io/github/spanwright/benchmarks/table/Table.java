package io.github.spanwright.benchmarks.table;

import java.util.List;
import java.util.function.Function;

/**
 * Rows and the columns that display them. A {@link TableFormat} renders it.
 *
 * @param <R> the row type
 * @param columns the columns, in display order
 * @param rows the rows, in display order
 * @param caption the lines above a row in text formats; adjacent rows with equal captions share one
 *     section
 * @param single whether this is one record rather than a list; it is rendered as a JSON object, or
 *     as text with one line per column
 */
public record Table<R>(
    List<TableColumn<R>> columns, List<R> rows, Function<R, List<String>> caption, boolean single) {
  /**
   * Creates a table with immutable copies of {@code columns} and {@code rows}.
   *
   * @param columns the columns, in display order
   * @param rows the rows, in display order
   * @param caption the lines above a row in text formats
   * @param single whether this is one record rather than a list
   */
  public Table {
    columns = List.copyOf(columns);
    rows = List.copyOf(rows);
  }

  /**
   * {@return a table without captions}
   *
   * @param <R> the row type
   * @param columns the columns, in display order
   * @param rows the rows, in display order
   */
  public static <R> Table<R> of(List<TableColumn<R>> columns, List<R> rows) {
    return new Table<>(columns, rows, row -> List.of(), false);
  }

  /**
   * {@return a table of a single record}
   *
   * @param <R> the row type
   * @param columns the columns, in display order
   * @param row the record
   */
  public static <R> Table<R> ofOne(List<TableColumn<R>> columns, R row) {
    return new Table<>(columns, List.of(row), ignoredRow -> List.of(), true);
  }

  /**
   * {@return a copy with the specified captions}
   *
   * @param captionFunction the lines above a row in text formats
   */
  public Table<R> withCaption(Function<R, List<String>> captionFunction) {
    return new Table<>(columns, rows, captionFunction, single);
  }

  List<TableColumn<R>> getKeyedColumns() {
    return columns.stream().filter(column -> column.key() != null).toList();
  }
}
