package io.github.spanwright.datasets.format.tasktable;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.calibration.Measurements;
import io.github.spanwright.core.calibration.TimedTransfer;
import io.github.spanwright.datasets.text.DelimitedRow;
import io.github.spanwright.datasets.text.ErrorExcerpt;
import io.github.spanwright.datasets.text.InputFile;
import io.github.spanwright.datasets.text.ParsedTimestamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;

/** Reads a table with a row for each past run of a task, or for each transfer. */
public final class LogReader {
  private static final List<TaskTableColumn> TYPE_COLUMNS =
      List.of(TaskTableColumn.TYPE, TaskTableColumn.NAME, TaskTableColumn.ID);
  private static final List<TaskTableColumn> SITE_COLUMNS =
      List.of(TaskTableColumn.SITE, TaskTableColumn.MACHINE);
  private static final List<TaskTableColumn> TARGET_COLUMNS =
      List.of(TaskTableColumn.TO, TaskTableColumn.SITE);
  private static final Set<TaskTableColumn> SUPPORTED_COLUMNS =
      EnumSet.range(TaskTableColumn.SITE, TaskTableColumn.STATUS);

  /**
   * The largest timestamp accepted without a unit: the year 5138 in epoch seconds, or 1973 in epoch
   * milliseconds.
   */
  private static final double MAX_EPOCH_SECONDS = 1e11;

  static {
    SUPPORTED_COLUMNS.addAll(TYPE_COLUMNS);
    SUPPORTED_COLUMNS.addAll(List.of(TaskTableColumn.RUN_TIME, TaskTableColumn.INPUTS));
  }

  private final DelimitedTableReader table;
  private final Measurements measurements;
  private final boolean isTransferLog;
  private final String ruleName;
  private int skippedRowCount;

  private LogReader(DelimitedTableReader table, Measurements measurements, Path file) {
    this.table = table;
    ruleName = inferRuleName(file);
    this.measurements = measurements;
    // In a task run log, the size column is the task's input size, not a transfer size.
    isTransferLog =
        table.hasColumn(TaskTableColumn.BYTES)
            && (table.hasColumn(TaskTableColumn.FROM)
                || table.hasColumn(TaskTableColumn.TO)
                || !table.hasColumn(TaskTableColumn.TYPE));
  }

  public static void readLog(
      InputFile file, ColumnMapping mapping, Measurements measurements, Consumer<String> notices)
      throws IOException {
    DelimitedTableReader table =
        DelimitedTableReader.findTable(
                file.peekHead(), SUPPORTED_COLUMNS, mapping, LogReader::hasRequiredColumns)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "expected a WfFormat trace, or a table with a header such as"
                            + " 'type,site,runtime' or 'from,to,files,bytes,seconds'; --columns maps other headings"));
    LogReader reader = new LogReader(table, measurements, file.getPath());
    table.readRows(file, notices, reader::readRow);
    if (reader.skippedRowCount > 0) {
      notices.accept(
          "rows left out, as they did not succeed or have no time: " + reader.skippedRowCount);
    }
  }

  /**
   * Returns the rule in {@code benchmarks/RULE/SAMPLE.tsv}, {@code SAMPLE.RULE.benchmark.txt} or
   * {@code RULE.tsv}.
   */
  private static String inferRuleName(Path file) {
    Path path = file.toAbsolutePath().normalize();
    for (int i = path.getNameCount() - 3; i >= 0; i--) {
      if (path.getName(i).toString().matches("(?i)benchmarks?")) {
        return path.getName(i + 1).toString();
      }
    }
    return String.valueOf(path.getFileName())
        .replaceFirst("(\\.(benchmark|tsv|txt|csv|gz))+$", "")
        .replaceFirst(".*\\.", "");
  }

  private static boolean hasRequiredColumns(Set<TaskTableColumn> columns) {
    boolean hasDuration =
        columns.contains(TaskTableColumn.RUN_TIME)
            || columns.containsAll(Set.of(TaskTableColumn.START, TaskTableColumn.END));
    return columns.contains(TaskTableColumn.BYTES)
        ? hasDuration || columns.contains(TaskTableColumn.RATE)
        : hasDuration && !Collections.disjoint(columns, TYPE_COLUMNS);
  }

  private void readRow(DelimitedRow row) {
    // Reject summary rows. A row with a site is not a summary, even if its type is "sum".
    if (findFirstValue(row, SITE_COLUMNS).isEmpty()) {
      DelimitedRow.parseTaskId(row.getTrimmedCells().get(0));
    }
    if (!table.isSuccessful(row)) {
      skippedRowCount++;
      return;
    }
    OptionalDouble bytes =
        isTransferLog ? table.parseNumber(row, TaskTableColumn.BYTES) : OptionalDouble.empty();
    double startSeconds = isTransferLog ? parseTimeSeconds(row, TaskTableColumn.START) : Double.NaN;
    double seconds =
        table
            .parseRunSeconds(row)
            .orElseGet(
                () ->
                    parseTimeSeconds(row, TaskTableColumn.END)
                        - parseTimeSeconds(row, TaskTableColumn.START));
    if (bytes.isPresent()) {
      addTransfer(row, bytes.getAsDouble(), startSeconds, seconds);
    } else if (Double.isNaN(seconds)) {
      skippedRowCount++;
    } else if (isTransferLog
        && findFirstValue(row, List.of(TaskTableColumn.TYPE, TaskTableColumn.ID)).isEmpty()) {
      throw new BadInputException("the transfer has no size");
    } else if (findType(row).isEmpty() && table.getValue(row, TaskTableColumn.ID).isEmpty()) {
      throw new BadInputException("the run has no type");
    } else {
      addRun(row, seconds);
    }
  }

  private void addRun(DelimitedRow row, double seconds) {
    OptionalDouble estimate = table.parseNumber(row, TaskTableColumn.ESTIMATE);
    if (findType(row).isEmpty()) {
      measurements.addUntypedRun(
          table.getValue(row, TaskTableColumn.ID),
          findFirstValue(row, SITE_COLUMNS),
          seconds,
          estimate);
    } else {
      measurements.run(findType(row), findFirstValue(row, SITE_COLUMNS), seconds, estimate);
    }
  }

  /**
   * Returns the row's task type, or an empty string. Snakemake writes one benchmark table per job,
   * so its type is derived from the file path.
   */
  private String findType(DelimitedRow row) {
    if (!table.getValue(row, TaskTableColumn.TYPE).isEmpty()) {
      return table.getValue(row, TaskTableColumn.TYPE);
    }
    if (table.getDialect() == TableDialect.SNAKEMAKE) {
      return ruleName;
    }
    return table.getValue(row, TaskTableColumn.NAME).isEmpty() ? "" : table.getJobName(row);
  }

  private void addTransfer(
      DelimitedRow row, double bytes, double startSeconds, double specifiedSeconds) {
    double seconds =
        Double.isNaN(specifiedSeconds)
            ? bytes / table.parseNumber(row, TaskTableColumn.RATE).orElse(Double.NaN)
            : specifiedSeconds;
    if (Double.isNaN(seconds)) {
      skippedRowCount++;
    } else {
      measurements.transfer(
          new TimedTransfer(
              table.getValue(row, TaskTableColumn.FROM),
              findFirstValue(row, TARGET_COLUMNS),
              table.parseNumber(row, TaskTableColumn.FILES).orElseGet(() -> countListedFiles(row)),
              bytes,
              startSeconds,
              seconds));
    }
  }

  private int countListedFiles(DelimitedRow row) {
    return table.getValue(row, TaskTableColumn.INPUTS).split(";", -1).length;
  }

  /**
   * Returns the cell as seconds on an arbitrary clock, or as epoch seconds if it is a timestamp;
   * NaN if it is empty.
   */
  private double parseTimeSeconds(DelimitedRow row, TaskTableColumn column) {
    String cell = table.getValue(row, column);
    OptionalDouble epochSeconds =
        cell.indexOf(':') > 0 || cell.indexOf('T') > 0
            ? ParsedTimestamp.parseEpochSeconds(cell)
            : OptionalDouble.empty();
    double seconds =
        epochSeconds.orElseGet(() -> table.parseNumber(row, column).orElse(Double.NaN));
    if (seconds > MAX_EPOCH_SECONDS && !table.hasUnit(column)) {
      throw new BadInputException(
          "the %s %s is too large for seconds since 1970; if it is in milliseconds, head the column '%s (ms)'"
              .formatted(
                  column.getPrimaryHeading(), ErrorExcerpt.of(cell), column.getPrimaryHeading()));
    }
    return seconds;
  }

  private String findFirstValue(DelimitedRow row, List<TaskTableColumn> columns) {
    for (TaskTableColumn column : columns) {
      if (!table.getValue(row, column).isEmpty()) {
        return table.getValue(row, column);
      }
    }
    return "";
  }
}
