package io.github.spanwright.core.forecast;

/** The most recent values of a series, and its total length. */
final class SampleRingBuffer {
  /** A power of two above the widest window of any method. */
  private static final int CAPACITY = 64;

  private final double[] values = new double[CAPACITY];
  private long count;

  void add(double value) {
    values[(int) count++ & (CAPACITY - 1)] = value;
  }

  /** Returns the value {@code lag} steps before the latest. */
  double getLagged(int lag) {
    return values[(int) (count - 1 - lag) & (CAPACITY - 1)];
  }

  long getCount() {
    return count;
  }
}
