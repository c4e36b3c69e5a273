package io.github.spanwright.benchmarks.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * The formatted rows under one caption, to which each human-readable format adds its markup.
 * Columns without any value are omitted.
 *
 * @param lines the cells, starting with the headings if {@code hasHeader} is true
 * @param leftAligned for each column, true for text and false for numbers, which are right-aligned
 */
record TableSection(
    List<String> caption, boolean hasHeader, List<List<String>> lines, List<Boolean> leftAligned) {

  /** Returns the table's sections, with {@code escape} applied to all text. */
  static <R> List<TableSection> splitIntoSections(Table<R> table, UnaryOperator<String> escape) {
    List<TableSection> sections = new ArrayList<>();
    List<R> rows = table.rows();
    int startIndex = 0;
    while (startIndex < rows.size()) {
      List<String> caption = table.caption().apply(rows.get(startIndex));
      int endIndex = startIndex + 1;
      while (endIndex < rows.size() && table.caption().apply(rows.get(endIndex)).equals(caption)) {
        endIndex++;
      }
      sections.add(of(table, caption, rows.subList(startIndex, endIndex)).withEscapedText(escape));
      startIndex = endIndex;
    }
    return sections;
  }

  private static <R> TableSection of(Table<R> table, List<String> caption, List<R> rows) {
    List<TableColumn<R>> visibleColumns =
        table.columns().stream()
            .filter(column -> column.heading() != null)
            .filter(column -> rows.stream().map(column.value()).anyMatch(Objects::nonNull))
            .toList();
    List<List<String>> lines = new ArrayList<>();
    if (table.single()) {
      visibleColumns.forEach(
          column -> lines.add(List.of(getHeading(column), formatCell(column, rows.get(0)))));
      return new TableSection(caption, false, lines, List.of(true, true));
    }
    lines.add(visibleColumns.stream().map(TableSection::getHeading).toList());
    rows.forEach(
        row -> lines.add(visibleColumns.stream().map(column -> formatCell(column, row)).toList()));
    return new TableSection(
        caption,
        true,
        lines,
        visibleColumns.stream().map(column -> column.unit() == ColumnUnit.TEXT).toList());
  }

  private static String getHeading(TableColumn<?> column) {
    return Objects.requireNonNull(column.heading());
  }

  private static <R> String formatCell(TableColumn<R> column, R row) {
    Object value = column.value().apply(row);
    if (value == null) {
      return column.unit() == ColumnUnit.TEXT ? "" : "-";
    }
    return column.unit().format(value);
  }

  private TableSection withEscapedText(UnaryOperator<String> escape) {
    UnaryOperator<List<String>> escapeAll =
        texts -> texts.stream().map(ColumnUnit.TEXT::format).map(escape).toList();
    return new TableSection(
        escapeAll.apply(caption), hasHeader, lines.stream().map(escapeAll).toList(), leftAligned);
  }

  /** Returns the length of the column's longest cell. */
  int getColumnWidth(int columnIndex) {
    return lines.stream().mapToInt(cells -> cells.get(columnIndex).length()).max().orElse(0);
  }

  /** Returns the lines with each cell padded with spaces to the width of its column. */
  List<List<String>> getPaddedLines() {
    List<List<String>> padded = lines.stream().<List<String>>map(ArrayList::new).toList();
    for (int columnIndex = 0; columnIndex < leftAligned.size(); columnIndex++) {
      int width = getColumnWidth(columnIndex);
      for (List<String> cells : padded) {
        String cell = cells.get(columnIndex);
        String padding = " ".repeat(width - cell.length());
        cells.set(columnIndex, leftAligned.get(columnIndex) ? cell + padding : padding + cell);
      }
    }
    return padded;
  }
}
