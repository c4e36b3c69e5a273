package io.github.spanwright.cli.option;

import io.github.spanwright.benchmarks.compare.TimeLimit;
import io.github.spanwright.core.BadInputException;
import picocli.CommandLine.Option;

/** The option {@code --time-limit}. */
public final class TimeLimitOption {
  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "The search time of best, and the timeout of other heuristics.")
  private double seconds = Double.POSITIVE_INFINITY;

  /** Throws if the option is specified. Call it when no heuristic runs. */
  public void requireAbsent() {
    if (seconds != Double.POSITIVE_INFINITY) {
      throw new BadInputException(
          "--time-limit limits a heuristic, and none runs; remove it, or select one with -H");
    }
  }

  public TimeLimit getTimeLimit() {
    return new TimeLimit(seconds);
  }
}
