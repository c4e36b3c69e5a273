package io.github.spanwright.simulation.event;

import io.github.spanwright.core.model.Micros;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * Random numbers that depend on the seed and a key path, not on the sampling order. A task
 * therefore gets the same samples under every policy.
 */
public record KeyedRandom(long key) {
  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  /** Returns the substream with the given name, such as "run times". */
  public KeyedRandom of(String streamName) {
    return of(streamName.hashCode());
  }

  /** Returns the substream with the given index, such as a task index. */
  public KeyedRandom of(long streamIndex) {
    return new KeyedRandom(
        HashCommon.murmurHash3(
            HashCommon.murmurHash3(key + GOLDEN_GAMMA) + (streamIndex + 1) * GOLDEN_GAMMA));
  }

  /** Returns a uniform sample in [0, 1). */
  public double sampleUniform() {
    return (key >>> 11) * 0x1p-53;
  }

  public double sampleGaussian() {
    return Math.sqrt(-2 * StrictMath.log(1 - sampleUniform()))
        * StrictMath.cos(2 * Math.PI * of(0).sampleUniform());
  }

  /**
   * Returns an exponential sample in microseconds, or {@link Micros#NEVER} if {@code meanSeconds}
   * is infinite.
   */
  public long sampleExponentialMicros(double meanSeconds) {
    return meanSeconds == Double.POSITIVE_INFINITY
        ? Micros.NEVER
        : (long) (-meanSeconds * Micros.PER_SECOND * StrictMath.log(1 - sampleUniform()));
  }
}
