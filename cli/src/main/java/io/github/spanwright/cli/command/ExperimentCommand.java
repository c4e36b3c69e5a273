package io.github.spanwright.cli.command;

import io.github.spanwright.benchmarks.experiment.Experiments;
import io.github.spanwright.benchmarks.table.TableFormat;
import io.github.spanwright.cli.option.FormatOptions;
import io.github.spanwright.cli.terminal.ExceptionHandler;
import io.github.spanwright.cli.terminal.Terminal;
import io.github.spanwright.simulation.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code spanwright experiment} subcommand. */
@Command(description = "Repeat one of the papers' experiments in simulation.")
public final class ExperimentCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "The experiment; 'spanwright list' shows them.")
  private String experimentName;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The first of its seeds (default: ${DEFAULT-VALUE}).")
  private long seed = Simulation.DEFAULT_SEED;

  @Mixin private FormatOptions formatOptions;

  @Override
  public int run(Terminal terminal) {
    TableFormat format = formatOptions.getFormat();
    terminal.printResult(format.render(Experiments.named(experimentName).run(seed, terminal)));
    return ExceptionHandler.EXIT_SUCCESS;
  }
}
