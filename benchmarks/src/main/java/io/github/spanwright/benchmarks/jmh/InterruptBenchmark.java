package io.github.spanwright.benchmarks.jmh;

import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.heuristics.streaming.Mappers;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Measures the latency from an interrupt until a heuristic returns or throws. The first iteration
 * is interrupted after 10 ms and the delay grows by 50% per iteration, to cover every phase; an
 * iteration that completes before its interrupt measures 0. The result is the maximum over all
 * iterations.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 16)
@Fork(1)
public class InterruptBenchmark {
  /** A heuristic variant, as in {@link HeuristicBenchmark}. */
  @Param({"min-min", "xsufferage", "heft", "locality"})
  public String heuristic;

  /** Whether {@code heuristic} names a mapper instead of a scheduler. */
  @Param("false")
  public boolean mapper;

  private long delayMillis = 10;
  private @Nullable Thread worker;
  private volatile @Nullable Throwable failure;

  /** Starts the worker thread and waits up to {@code delayMillis} for it to complete. */
  @Setup(Level.Iteration)
  public void start(ProblemInput input) throws InterruptedException {
    Thread thread = new Thread(() -> runHeuristic(input));
    thread.setUncaughtExceptionHandler((failedThread, exception) -> failure = exception);
    thread.start();
    thread.join(delayMillis);
    delayMillis += delayMillis / 2;
    worker = thread;
  }

  private void runHeuristic(ProblemInput input) {
    String variant = heuristic.replace(';', ',');
    if (mapper) {
      Mappers.named(variant, input.seed).map(input.getProblem());
    } else {
      Heuristics.named(variant, input.seed).schedule(input.getProblem());
    }
  }

  @Benchmark
  public void stop() throws InterruptedException {
    Thread thread = Objects.requireNonNull(worker);
    thread.interrupt();
    thread.join();
    if (failure != null && !(failure instanceof CancellationException)) {
      throw new IllegalStateException(heuristic + " failed", failure);
    }
  }
}
