package io.github.spanwright.datasets.format.tasktable;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.text.ErrorExcerpt;
import io.github.spanwright.datasets.text.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads a table of run times by task type and, optionally, by site. */
public final class RunTimeTable {
  /** The site key of a row that specifies no site. */
  public static final String ANY_SITE = "";

  private static final List<TaskTableColumn> KEY_COLUMNS =
      List.of(TaskTableColumn.TYPE, TaskTableColumn.NAME, TaskTableColumn.ID);
  private static final Set<TaskTableColumn> SUPPORTED_COLUMNS =
      EnumSet.of(
          TaskTableColumn.TYPE,
          TaskTableColumn.NAME,
          TaskTableColumn.ID,
          TaskTableColumn.SITE,
          TaskTableColumn.RUN_TIME);

  private RunTimeTable() {}

  /** Returns the run times in seconds, keyed by task type and then by site, in file order. */
  public static Map<String, Map<String, Double>> readRunTimes(Path path, Consumer<String> notices) {
    return InputFile.read(path, file -> parseTable(file, notices));
  }

  private static Map<String, Map<String, Double>> parseTable(
      InputFile file, Consumer<String> notices) throws IOException {
    String head = file.peekHead();
    DelimitedTableReader table =
        DelimitedTableReader.findTable(
                head,
                SUPPORTED_COLUMNS,
                ColumnMapping.NONE,
                columns ->
                    columns.contains(TaskTableColumn.RUN_TIME)
                        && !Collections.disjoint(columns, KEY_COLUMNS))
            .or(() -> DelimitedTableReader.findHeaderlessTable(head))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "expected the header 'type,runtime', then a row for each type of task"));
    if (!table.getDialect().allowsOtherHeadings()) {
      throw new BadInputException(
          "this is "
              + table.getDialect().getDescription()
              + "; 'calibrate FILE -o TABLE' converts it to a table of run times");
    }
    TaskTableColumn keyColumn =
        KEY_COLUMNS.stream().filter(table::hasColumn).findFirst().orElseThrow();
    Map<String, Map<String, Double>> secondsByType = new LinkedHashMap<>();
    table.readRows(
        file,
        notices,
        row -> {
          String type = unescapeName(table.getCell(row, keyColumn));
          double runSeconds = table.parseRunSeconds(row).orElse(-1);
          if (runSeconds < 0) {
            throw new BadInputException(ErrorExcerpt.of(type) + " needs a run time of 0 or more");
          }
          Map<String, Double> secondsBySite =
              secondsByType.computeIfAbsent(type, absentType -> new LinkedHashMap<>());
          if (secondsBySite.put(unescapeName(table.getValue(row, TaskTableColumn.SITE)), runSeconds)
              != null) {
            throw new BadInputException(ErrorExcerpt.of(type) + " has two rows; keep one");
          }
        });
    return secondsByType;
  }

  /**
   * Removes the apostrophe that exported tables put before a name that a spreadsheet would
   * interpret as a formula.
   */
  private static String unescapeName(String cell) {
    return cell.matches("(?s)'[=+\\-@].*") ? cell.substring(1) : cell;
  }
}
