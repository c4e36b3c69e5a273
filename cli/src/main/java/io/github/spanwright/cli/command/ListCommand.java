package io.github.spanwright.cli.command;

import io.github.spanwright.benchmarks.experiment.Experiments;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.benchmarks.table.TableColumn;
import io.github.spanwright.cli.option.FormatOptions;
import io.github.spanwright.cli.terminal.ExceptionHandler;
import io.github.spanwright.cli.terminal.Terminal;
import io.github.spanwright.core.naming.Registry;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.Platforms;
import io.github.spanwright.datasets.Scenarios;
import io.github.spanwright.datasets.export.Exports;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.heuristics.streaming.Mappers;
import io.github.spanwright.heuristics.transform.Transformations;
import io.github.spanwright.simulation.policy.Policies;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code spanwright list} subcommand. */
@Command(description = "List the names of datasets, heuristics, formats and more.")
public final class ListCommand implements Subcommand {
  private record Row(String kind, Registry.Entry<?> entry) {
    @Nullable String formatOptionKeys() {
      return entry.optionKeys().isEmpty() ? null : String.join(",", entry.optionKeys());
    }
  }

  @Mixin private FormatOptions formatOptions;

  @Override
  public int run(Terminal terminal) {
    List<Row> rows =
        Stream.of(
                Datasets.getRegistry(),
                Platforms.getRegistry(),
                Heuristics.getRegistry(),
                Mappers.getRegistry(),
                Transformations.getRegistry(),
                Scenarios.getRegistry(),
                Policies.getRegistry(),
                Experiments.getRegistry(),
                Exports.getRegistry())
            .flatMap(
                registry ->
                    registry.entries().stream().map(entry -> new Row(registry.kind(), entry)))
            .toList();
    List<TableColumn<Row>> columns =
        List.of(
            TableColumn.ofData("kind", Row::kind),
            TableColumn.ofText("name", row -> row.entry().name()),
            TableColumn.ofText("options", Row::formatOptionKeys),
            TableColumn.ofText("summary", row -> row.entry().summary()));
    Table<Row> table =
        Table.of(columns, rows)
            .withCaption(row -> List.of(row.kind().replaceFirst("y$", "ie") + "s:"));
    terminal.printResult(formatOptions.getFormat().render(table));
    return ExceptionHandler.EXIT_SUCCESS;
  }
}
