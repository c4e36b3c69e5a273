package io.github.spanwright.benchmarks.baseline;

import io.github.spanwright.core.model.Micros;
import java.util.Arrays;

/** The earliest and second-earliest end time of each task of a block. */
final class TopTwoCompletions {
  private final long[] bestMicros = new long[TaskBlock.CAPACITY];
  private final long[] secondMicros = new long[TaskBlock.CAPACITY];

  void clear(int taskCount) {
    Arrays.fill(bestMicros, 0, taskCount, Micros.NEVER);
    Arrays.fill(secondMicros, 0, taskCount, Micros.NEVER);
  }

  void updateBoth(long[] endMicros, int taskCount) {
    for (int i = 0; i < taskCount; i++) {
      secondMicros[i] = min(secondMicros[i], max(bestMicros[i], endMicros[i]));
    }
    updateBest(endMicros, taskCount);
  }

  /** Updates only the earliest end times, for rules that ignore the second-earliest. */
  void updateBest(long[] endMicros, int taskCount) {
    updateMinima(bestMicros, endMicros, taskCount);
  }

  /**
   * Updates only the second-earliest end times. No value of {@code endMicros} may precede the
   * task's earliest.
   */
  void updateSecond(long[] endMicros, int taskCount) {
    updateMinima(secondMicros, endMicros, taskCount);
  }

  long getBestMicros(int position) {
    return bestMicros[position];
  }

  long getSufferageMicros(int position) {
    return secondMicros[position] == Micros.NEVER
        ? Micros.NEVER
        : secondMicros[position] - bestMicros[position];
  }

  static void updateMinima(long[] minima, long[] endMicros, int taskCount) {
    for (int i = 0; i < taskCount; i++) {
      minima[i] = min(minima[i], endMicros[i]);
    }
  }

  /**
   * Returns the minimum without branching. Java 17 vectorizes this, but not {@link Math#min(long,
   * long)}.
   */
  static long min(long a, long b) {
    long difference = a - b;
    return b + (difference & (difference >> 63));
  }

  static long max(long a, long b) {
    long difference = a - b;
    return a - (difference & (difference >> 63));
  }
}
