package io.github.spanwright.benchmarks.jmh;

import io.github.spanwright.core.forecast.Forecaster;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Measures the updates per second of one forecaster; each update is followed by a read of the
 * forecast.
 */
@State(Scope.Thread)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class ForecastBenchmark {
  /** A power of two that is large enough to defeat branch prediction. */
  private static final int SAMPLE_COUNT = 1 << 16;

  private final Forecaster forecaster = Forecaster.leastAbsoluteError();
  private final double[] loadSamples = new double[SAMPLE_COUNT];
  private int nextSampleIndex;

  /** Generates an autoregressive series with noise and spikes. */
  @Setup
  public void generateSamples() {
    Random random = new Random(1);
    double level = 0;
    for (int i = 0; i < loadSamples.length; i++) {
      level = 0.98 * level + random.nextGaussian();
      loadSamples[i] = 50 + level + 3 * random.nextGaussian() + (random.nextInt(50) == 0 ? 40 : 0);
    }
  }

  @Benchmark
  public double update() {
    forecaster.update(loadSamples[nextSampleIndex++ & (SAMPLE_COUNT - 1)]);
    return forecaster.next();
  }
}
