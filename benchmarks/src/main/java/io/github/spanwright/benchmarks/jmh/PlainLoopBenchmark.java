package io.github.spanwright.benchmarks.jmh;

import io.github.spanwright.benchmarks.baseline.ReferenceBatchScheduler;
import io.github.spanwright.core.model.Problem;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.AuxCounters;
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
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * Measures the reference implementation. The result is the counter {@code wholeSeconds}, the time
 * of all rounds: measured if they take a few seconds, otherwise extrapolated from the first rounds.
 * Array initialization and the scheduling of deliveries are excluded, which favors the reference
 * implementation.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class PlainLoopBenchmark {
  /**
   * An evaluation scores one task on one pool. A problem of 16,000 tasks on 20 pools is run to
   * completion.
   */
  private static final long MAX_FULL_RUN_EVALUATION_COUNT = 3_000_000_000L;

  private static final long SAMPLED_EVALUATION_COUNT = 300_000_000L;

  @Param({"min-min", "max-min", "sufferage", "xsufferage"})
  public String heuristic;

  /** If only some rounds are run, each iteration continues from the state of the previous one. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class RoundState {
    private @Nullable ReferenceBatchScheduler scheduler;
    private double sumSeconds;
    private long invocationCount;

    @Setup(Level.Iteration)
    public void resetCounters() {
      sumSeconds = 0;
      invocationCount = 0;
    }

    public double wholeSeconds() {
      return sumSeconds / (double) Math.max(1, invocationCount);
    }
  }

  @Benchmark
  public void play(ProblemInput input, RoundState state, BenchmarkParams params) {
    Problem problem = input.getProblem();
    if (state.scheduler == null || state.scheduler.getRemainingEvaluationCount() == 0) {
      state.scheduler = new ReferenceBatchScheduler(heuristic, problem);
    }
    ReferenceBatchScheduler scheduler = state.scheduler;
    long initialEvaluationCount = scheduler.getRemainingEvaluationCount();
    long startNanos = System.nanoTime();
    scheduler.runRounds(
        isProjected(problem)
            ? SAMPLED_EVALUATION_COUNT / getPoolCount(problem) + 1
            : Long.MAX_VALUE);
    double elapsedSeconds = (System.nanoTime() - startNanos) / 1e9;
    double secondsPerEvaluation =
        elapsedSeconds
            / (double)
                Math.max(1, initialEvaluationCount - scheduler.getRemainingEvaluationCount());
    state.invocationCount++;
    state.sumSeconds +=
        secondsPerEvaluation
            * (double) ReferenceBatchScheduler.countEvaluations(problem)
            * JmhAuxCounters.computeWeight(params);
  }

  public static boolean isProjected(Problem problem) {
    return ReferenceBatchScheduler.countEvaluations(problem)
        > MAX_FULL_RUN_EVALUATION_COUNT / getPoolCount(problem);
  }

  private static int getPoolCount(Problem problem) {
    return Math.max(1, problem.platform().getPoolCount());
  }
}
