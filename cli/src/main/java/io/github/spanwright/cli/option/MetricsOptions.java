package io.github.spanwright.cli.option;

import io.github.spanwright.benchmarks.metrics.MetricsTable;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.benchmarks.table.TableColumn;
import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.text.NameSuggestions;
import io.github.spanwright.core.metrics.Level;
import io.github.spanwright.core.metrics.Metrics;
import io.github.spanwright.core.metrics.Run;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Option;

/** The option {@code --by}, which selects the metrics table of a run. */
public final class MetricsOptions {
  public static final List<String> VIEWS =
      List.of("application", "workflow", "type", "task", "time");

  private String view = VIEWS.get(0);

  @Option(
      names = "--by",
      paramLabel = "LEVEL",
      description =
          "Show metrics by application (the default), workflow, type or task; or by time, for the"
              + " rates of staging.")
  void setView(String name) {
    view = name.toLowerCase(Locale.ROOT);
  }

  /** Throws if the value of {@code --by} is unknown. Call it before any long computation. */
  public void validateView() {
    if (!VIEWS.contains(view)) {
      throw NameSuggestions.createUnknownNameException("level", view, VIEWS);
    }
  }

  /** Creates the selected table. {@code extraColumns} are added only at the application level. */
  public Table<?> createTable(Run run, List<TableColumn<Metrics>> extraColumns) {
    if (view.equals("time")) {
      if (run.transfers().size() == 0) {
        throw new BadInputException("--by time needs transfers, and this run records none");
      }
      return MetricsTable.createTimeSeriesTable(run);
    }
    Level level = Level.valueOf(view.toUpperCase(Locale.ROOT));
    return level == Level.APPLICATION
        ? MetricsTable.of(run, extraColumns)
        : MetricsTable.createLevelTable(level, run);
  }
}
