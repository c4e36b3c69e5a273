package io.github.spanwright.benchmarks.jmh;

import io.github.spanwright.benchmarks.baseline.ReferenceLdp;
import io.github.spanwright.core.streaming.Mapper;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.core.streaming.MappingValidator;
import io.github.spanwright.heuristics.streaming.FrameRateBound;
import io.github.spanwright.heuristics.streaming.Mappers;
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

/** Measures the time to map a problem, and reports the mapping's frame rate as a counter. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class MapperBenchmark {
  /**
   * A mapper variant, or {@value ReferenceLdp#NAME}; multiple options are separated by {@code ;}.
   */
  @Param({"best", "ldp", "greedy", "greedy-astar", "streamline", "random", "round-robin"})
  public String heuristic;

  /**
   * The metrics of an iteration's last mapping, which is validated and evaluated outside the
   * measured time.
   */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class QualityCounters {
    private @Nullable Mapping mapping;
    private double frameRate;
    private double rateOverBound;

    @TearDown(Level.Iteration)
    public void recordMetrics(BenchmarkParams params) {
      Mapping lastMapping = Objects.requireNonNull(mapping);
      MappingValidator.validate(lastMapping);
      frameRate = lastMapping.frameRate() * JmhAuxCounters.computeWeight(params);
      rateOverBound = frameRate / FrameRateBound.of(lastMapping.problem());
    }

    public double frameRate() {
      return frameRate;
    }

    public double rateOverBound() {
      return rateOverBound;
    }
  }

  @Benchmark
  public void map(StreamInput input, QualityCounters counters) {
    counters.mapping =
        createMapper(heuristic.replace(';', ','), input.seed).map(input.getProblem());
  }

  public static Mapper createMapper(String name, long seed) {
    return name.equals(ReferenceLdp.NAME) ? new ReferenceLdp() : Mappers.named(name, seed);
  }
}
