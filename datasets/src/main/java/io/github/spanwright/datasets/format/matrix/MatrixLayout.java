package io.github.spanwright.datasets.format.matrix;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.text.DelimitedRow;
import io.github.spanwright.datasets.text.NumberStyle;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The position of a matrix within a table, inferred from its first rows.
 *
 * @param firstLineNumber the line of the header, or of the first task if there is no header;
 *     earlier lines are titles
 * @param machineNames the names in the header; empty without a header
 * @param hasIds whether the column before the run times contains task ids
 * @param hasUnknownIdHeading whether the id column has an unrecognized heading
 * @param startColumn the index of the first run time column
 * @param endColumn the exclusive end index of the run time columns
 */
record MatrixLayout(
    long firstLineNumber,
    List<String> machineNames,
    boolean hasIds,
    boolean hasUnknownIdHeading,
    int startColumn,
    int endColumn) {
  private static final Pattern ID_HEADING =
      Pattern.compile("(?i)(task|job)s?([\\W_].*|id|name)?|id|name|index|row|n[or]\\.?|#|");

  private static final Pattern PROGRAM_HEADING =
      Pattern.compile("(?i)(program|app(lication)?|workload|benchmark|kernel)s?");

  /**
   * With at least this many rows, a column of consecutive integers is unlikely to contain run
   * times.
   */
  private static final int MIN_SEQUENCE_LENGTH = 8;

  /** Returns whether the row has several cells and all except the first are run times. */
  static boolean isTaskRow(DelimitedRow row) {
    List<String> valueCells = row.getTrimmedCells().subList(1, row.getTrimmedCells().size());
    return row.cells().size() > 1
        && valueCells.stream().noneMatch(RunTimeCellParser::isText)
        && row.getTrimmedCells().stream().anyMatch(NumberStyle::isNumber);
  }

  /**
   * Infers the layout from the first rows, at least one of which must satisfy {@link #isTaskRow}.
   */
  static MatrixLayout of(List<DelimitedRow> rows, boolean formatSelected) {
    MatrixLayout layout = inferLayout(rows);
    if (formatSelected) {
      return layout;
    }
    List<String> firstColumn =
        rows.stream()
            .filter(MatrixLayout::isTaskRow)
            .map(row -> row.getTrimmedCells().get(0))
            .toList();
    if (!layout.hasIds()
        && firstColumn.size() >= MIN_SEQUENCE_LENGTH
        && isIndexSequence(firstColumn)) {
      throw new BadInputException(
          "the first column may number the tasks or hold run times; give the table a column of ids headed 'task'");
    }
    MatrixAmbiguity.requireUnambiguous(layout, rows);
    return layout;
  }

  private static MatrixLayout inferLayout(List<DelimitedRow> rows) {
    int columnCount =
        rows.stream()
            .filter(MatrixLayout::isTaskRow)
            .mapToInt(DelimitedRow::findEndColumn)
            .max()
            .orElseThrow();
    List<DelimitedRow> leadingRows =
        rows.stream()
            .takeWhile(row -> !isTaskRow(row) || row.cells().size() < columnCount)
            .toList();
    List<DelimitedRow> body = rows.subList(leadingRows.size(), rows.size());
    Optional<DelimitedRow> headerRow =
        leadingRows.stream()
            .filter(row -> row.getTrimmedCells().size() > 1 && !isTaskRow(row))
            .max(Comparator.comparingInt(DelimitedRow::findEndColumn));
    if (headerRow.isPresent()) {
      return inferLayoutFromHeader(headerRow.get(), body);
    }
    if (body.size() > 1 && isNumericHeader(body.get(0), body.get(1))) {
      return inferLayoutFromHeader(body.get(0), body.subList(1, body.size()));
    }
    DelimitedRow firstRow = rows.stream().filter(row -> !isTitle(row)).findFirst().orElseThrow();
    int leftColumn = findLeftColumn(body);
    boolean hasIds = hasTextIds(body, leftColumn);
    return new MatrixLayout(
        firstRow.lineNumber(),
        List.of(),
        hasIds,
        false,
        hasIds ? leftColumn + 1 : leftColumn,
        columnCount);
  }

  private static boolean isTitle(DelimitedRow row) {
    return row.getTrimmedCells().size() == 1
        && RunTimeCellParser.isText(row.getTrimmedCells().get(0));
  }

  /**
   * Returns whether a row of numbers is a header, such as "task,1,2" or the ",0,1" of a data frame.
   */
  private static boolean isNumericHeader(DelimitedRow row, DelimitedRow nextRow) {
    List<String> cells = row.getTrimmedCells();
    if (RunTimeCellParser.isText(cells.get(0))) {
      return ID_HEADING.matcher(cells.get(0)).matches()
          && isIndexSequence(cells.subList(1, cells.size()));
    }
    if (row.findStartColumn() > nextRow.findStartColumn()) {
      return isSequenceFrom(cells, 0) || RunTimeCellParser.isText(nextRow.getTrimmedCells().get(0));
    }
    if (cells.size() > 2 && isSequenceFrom(cells, 0)) {
      throw row.createException(
          "0, 1, 2 may number the machines or be run times; put names in a header row");
    }
    return false;
  }

  static boolean isIndexSequence(List<String> cells) {
    return isSequenceFrom(cells, 0) || isSequenceFrom(cells, 1);
  }

  private static boolean isSequenceFrom(List<String> cells, int firstValue) {
    return IntStream.range(0, cells.size())
        .allMatch(i -> cells.get(i).equals(String.valueOf(firstValue + i)));
  }

  private static MatrixLayout inferLayoutFromHeader(DelimitedRow header, List<DelimitedRow> body) {
    List<String> names = header.getTrimmedCells();
    if (names.stream().skip(1).anyMatch(NumberStyle::isNumber) && !isTaskRow(header)) {
      throw header.createException(
          "the row mixes text and numbers, so it is neither a header nor a task's run times");
    }
    int leftColumn = Math.min(header.findStartColumn(), findLeftColumn(body));
    boolean hasIdHeading = ID_HEADING.matcher(header.cells().get(leftColumn)).matches();
    boolean hasIds = hasIdHeading || hasTextIds(body, leftColumn);
    // Some tools, such as R, omit the header cell of the id column.
    boolean isHeaderShifted =
        hasIds
            && !hasIdHeading
            && 2 * body.stream().filter(row -> row.findEndColumn() > header.findEndColumn()).count()
                > body.size();
    int endColumn = isHeaderShifted ? header.findEndColumn() + 1 : header.findEndColumn();
    List<String> machineNames =
        header
            .cells()
            .subList(
                hasIds && !isHeaderShifted ? leftColumn + 1 : leftColumn, header.findEndColumn());
    if (machineNames.contains("")) {
      throw header.createException("a machine in the header has no name");
    }
    return new MatrixLayout(
        header.lineNumber(),
        machineNames,
        hasIds,
        hasIds
            && !hasIdHeading
            && !isHeaderShifted
            && !PROGRAM_HEADING.matcher(header.cells().get(leftColumn)).matches(),
        endColumn - machineNames.size(),
        endColumn);
  }

  private static int findLeftColumn(List<DelimitedRow> body) {
    return body.stream().mapToInt(DelimitedRow::findStartColumn).min().orElseThrow();
  }

  /**
   * Returns whether the majority of the column's cells are text, so that one typo does not turn a
   * run time column into ids.
   */
  private static boolean hasTextIds(List<DelimitedRow> body, int columnIndex) {
    long textCellCount =
        body.stream()
            .filter(
                row ->
                    row.findStartColumn() == columnIndex
                        && RunTimeCellParser.isText(row.getTrimmedCells().get(0)))
            .count();
    return 2 * textCellCount > body.size();
  }
}
