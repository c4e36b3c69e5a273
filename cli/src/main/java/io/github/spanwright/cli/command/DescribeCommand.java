package io.github.spanwright.cli.command;

import io.github.spanwright.benchmarks.compare.HostWeightsTable;
import io.github.spanwright.benchmarks.compare.ProblemSummaryTable;
import io.github.spanwright.benchmarks.table.TableFormat;
import io.github.spanwright.cli.option.FormatOptions;
import io.github.spanwright.cli.option.SourceOptions;
import io.github.spanwright.cli.terminal.ExceptionHandler;
import io.github.spanwright.cli.terminal.Terminal;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.LoadPurpose;
import io.github.spanwright.datasets.LoadedSource;
import io.github.spanwright.datasets.format.ProblemFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code spanwright describe} subcommand. */
@Command(description = "Show the sizes and the lower bound of a problem.")
public final class DescribeCommand implements Subcommand {
  @Parameters(paramLabel = "SOURCE", description = SourceOptions.SOURCE_DESCRIPTION)
  private String source;

  @Option(
      names = "--weights",
      description = "Show the host weights that prove the bound of the linear relaxation.")
  private boolean showWeights;

  @Mixin private SourceOptions sourceOptions;
  @Mixin private FormatOptions formatOptions;

  @Override
  public int run(Terminal terminal) {
    TableFormat format = formatOptions.getFormat();
    LoadedSource loadedSource = sourceOptions.loadSource(source, LoadPurpose.DESCRIBE, terminal);
    Problem problem = loadedSource.problem();
    terminal.printResult(
        format.render(
            showWeights
                ? HostWeightsTable.of(problem)
                : ProblemSummaryTable.of(
                    problem,
                    loadedSource.format().filter(name -> !name.equals(ProblemFile.DESCRIPTION)))));
    return ExceptionHandler.EXIT_SUCCESS;
  }
}
