package io.github.spanwright.benchmarks.jmh.runner;

import io.github.spanwright.benchmarks.compare.Comparison;
import io.github.spanwright.benchmarks.jmh.ProblemState;
import io.github.spanwright.datasets.LoadOptions;
import java.io.PrintStream;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one benchmark through JMH in a forked JVM. */
final class JmhForkRunner {
  private static final double MIN_COLD_RUN_SECONDS = 8;
  private static final TimeValue ITERATION_TIME = TimeValue.milliseconds(400);
  private static final int ITERATION_COUNT = 5;

  /** Runs of at least this time need fewer warm-up iterations. */
  private static final double LONG_RUN_SECONDS = 2;

  private final LoadOptions options;
  private final PrintStream log;

  JmhForkRunner(LoadOptions options, PrintStream log) {
    this.options = options;
    this.log = log;
  }

  /**
   * Measures one cold run, and measures again after warm-up if it was short enough for JIT
   * compilation to affect the time.
   */
  RunResult measureAdaptively(Class<?> benchmark, String source, String heuristic)
      throws RunnerException {
    RunResult coldResult = runFork(benchmark, source, heuristic, 0, 1);
    double seconds = coldResult.getPrimaryResult().getScore();
    if (seconds >= MIN_COLD_RUN_SECONDS) {
      return coldResult;
    }
    return runFork(
        benchmark,
        source,
        heuristic,
        seconds < LONG_RUN_SECONDS ? ITERATION_COUNT : 2,
        ITERATION_COUNT);
  }

  RunResult runFork(
      Class<?> benchmark, String source, String heuristic, int warmupCount, int iterationCount)
      throws RunnerException {
    ChainedOptionsBuilder optionsBuilder =
        new OptionsBuilder()
            .include(Pattern.quote(benchmark.getName()))
            .param("heuristic", heuristic)
            .mode(warmupCount == 0 ? Mode.SingleShotTime : Mode.AverageTime)
            .warmupTime(ITERATION_TIME)
            .measurementTime(ITERATION_TIME)
            .warmupIterations(warmupCount)
            .measurementIterations(iterationCount)
            .timeUnit(TimeUnit.SECONDS)
            .timeout(TimeValue.days(1))
            .shouldFailOnError(true);
    ProblemState.createParameters(source, options).forEach(optionsBuilder::param);
    return new Runner(
            optionsBuilder.build(),
            OutputFormatFactory.createFormatInstance(log, VerboseMode.NORMAL))
        .runSingle();
  }

  static double getCounter(RunResult result, String name) {
    return Objects.requireNonNull(result.getSecondaryResults().get(name)).getScore();
  }

  /**
   * Returns the failure reason. JMH reports the benchmark's exception as a suppressed exception of
   * the cause.
   */
  static String describeFailure(RunnerException failure) {
    Throwable cause = failure.getCause();
    return cause == null || cause.getSuppressed().length == 0
        ? String.valueOf(failure.getMessage())
        : Comparison.describeFailure(cause.getSuppressed()[0]);
  }
}
