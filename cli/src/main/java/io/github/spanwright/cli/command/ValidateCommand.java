package io.github.spanwright.cli.command;

import io.github.spanwright.benchmarks.compare.Result;
import io.github.spanwright.benchmarks.compare.ResultTable;
import io.github.spanwright.benchmarks.streaming.MappingResult;
import io.github.spanwright.benchmarks.streaming.MappingTable;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.benchmarks.table.TableFormat;
import io.github.spanwright.cli.option.FormatOptions;
import io.github.spanwright.cli.option.SourceOptions;
import io.github.spanwright.cli.terminal.ExceptionHandler;
import io.github.spanwright.cli.terminal.Terminal;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Feasibility;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.datasets.format.PlanFileReader;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The {@code spanwright validate} subcommand. */
@Command(description = "Check a schedule or a mapping against its problem, and score it.")
public final class ValidateCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "SOURCE", description = SourceOptions.SOURCE_DESCRIPTION)
  private String source;

  @Parameters(
      index = "1",
      paramLabel = "SCHEDULE",
      description = "A schedule file or a mapping file.")
  private Path planFile;

  @Mixin private SourceOptions sourceOptions;
  @Mixin private FormatOptions formatOptions;

  @Override
  public int run(Terminal terminal) {
    TableFormat format = formatOptions.getFormat();
    Problem problem = sourceOptions.loadProblem(source, terminal);
    terminal.beginStep("validating " + planFile);
    terminal.printResult(
        PlanFileReader.read(
            planFile,
            problem,
            plan -> {
              Feasibility.requireFeasible(problem);
              return formatResult("schedule", ResultTable.of(List.of(Result.of(plan))), format);
            },
            mapping -> formatResult("mapping", createMappingTable(mapping), format)));
    return ExceptionHandler.EXIT_SUCCESS;
  }

  private Table<MappingResult> createMappingTable(Mapping mapping) {
    return MappingTable.of(List.of(MappingResult.of(mapping, sourceOptions.getSeed())));
  }

  private static String formatResult(String planKind, Table<?> table, TableFormat format) {
    return format.render(table)
        + (format == TableFormat.TEXT ? "\nThe " + planKind + " is valid.\n" : "");
  }
}
