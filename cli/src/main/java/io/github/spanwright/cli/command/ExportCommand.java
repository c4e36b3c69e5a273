package io.github.spanwright.cli.command;

import io.github.spanwright.cli.option.OutputOption;
import io.github.spanwright.cli.option.PlanOptions;
import io.github.spanwright.cli.option.SourceOptions;
import io.github.spanwright.cli.terminal.ExceptionHandler;
import io.github.spanwright.cli.terminal.Terminal;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.LoadPurpose;
import io.github.spanwright.datasets.export.Exporter;
import io.github.spanwright.datasets.export.Exports;
import io.github.spanwright.datasets.export.RunnablePlan;
import io.github.spanwright.heuristics.transform.Transformed;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code spanwright export} subcommand. */
@Command(description = "Write a problem, or a plan for it, for another program.")
public final class ExportCommand implements Subcommand {
  @Parameters(paramLabel = "SOURCE", description = SourceOptions.SOURCE_DESCRIPTION)
  private String source;

  @Mixin private OutputOption outputOption;

  @Option(
      names = "--to",
      paramLabel = "FORMAT",
      defaultValue = "problem",
      description = "One of the formats that 'list' shows (default: ${DEFAULT-VALUE}).")
  private String format;

  @Mixin private PlanOptions planOptions;
  @Mixin private SourceOptions sourceOptions;

  @Override
  public int run(Terminal terminal) {
    Exporter exporter = Exports.named(format);
    Optional<Function<Problem, RunnablePlan>> planner =
        planOptions.createPlanner(sourceOptions.getSeed(), terminal);
    exporter.checkPlanSupport(planner.isPresent());
    List<String> inputs =
        Stream.concat(sourceOptions.getInputPaths(source).stream(), planOptions.getInputPaths())
            .toList();
    Path outputPath =
        exporter.writesDirectory()
            ? outputOption.validateOutputDirectory()
            : outputOption.validateOutputFile(inputs);
    if (planner.isPresent()) {
      Transformed transformed =
          sourceOptions.loadTransformed(source, sourceOptions.getSeed(), terminal);
      RunnablePlan plan = planner.get().apply(transformed.problem());
      terminal.beginStep("writing " + outputPath);
      exporter.write(plan.withMembers(transformed::membersOf), outputPath);
    } else {
      Problem problem =
          sourceOptions
              .loadSource(
                  source,
                  exporter.containsProblem() ? LoadPurpose.DESCRIBE : LoadPurpose.CONVERT,
                  terminal)
              .problem();
      terminal.beginStep("writing " + outputPath);
      exporter.write(problem, outputPath);
    }
    return ExceptionHandler.EXIT_SUCCESS;
  }
}
