package io.github.spanwright.benchmarks.jmh;

import io.github.spanwright.benchmarks.compare.ScheduleMetrics;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.heuristics.bound.Bounds;
import java.util.Objects;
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
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Measures the time to schedule a problem, and reports the schedule's metrics as counters. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class HeuristicBenchmark {
  /** A heuristic variant; multiple options are separated by {@code ;}. */
  @Param({"min-min", "max-min", "sufferage", "xsufferage", "locality"})
  public String heuristic;

  /**
   * The metrics of an iteration's last schedule, which is validated and evaluated outside the
   * measured time.
   */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class QualityCounters {
    private @Nullable Schedule schedule;
    private double makespanOverBound;
    private double bytesMoved;

    @TearDown(Level.Iteration)
    public void recordMetrics(BenchmarkParams params) {
      Schedule lastSchedule = Objects.requireNonNull(schedule);
      ScheduleMetrics metrics = ScheduleMetrics.of(lastSchedule);
      double gap = Bounds.of(lastSchedule.problem()).gap(metrics.makespan());
      makespanOverBound = (1 + gap) * JmhAuxCounters.computeWeight(params);
      bytesMoved = (double) metrics.bytesMoved() * JmhAuxCounters.computeWeight(params);
      schedule = null;
    }

    public double makespanOverBound() {
      return makespanOverBound;
    }

    public double bytesMoved() {
      return bytesMoved;
    }
  }

  @Benchmark
  public void schedule(ProblemInput input, QualityCounters counters) {
    counters.schedule =
        Heuristics.named(heuristic.replace(';', ','), input.seed).schedule(input.getProblem());
  }
}
