package io.github.spanwright.heuristics.grouping;

import io.github.spanwright.core.schedule.Progress;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.IntToDoubleFunction;

/**
 * A sort that responds to thread interruption, because sorting one million tasks takes several
 * hundred milliseconds.
 */
public final class InterruptibleSort {
  private InterruptibleSort() {}

  /** Sorts {@code items} in place by increasing key. The sort is stable. */
  public static void sortByKey(int[] items, IntToDoubleFunction keyFunction) {
    IntArrays.stableSort(
        items,
        (a, b) -> {
          Progress.throwIfInterrupted();
          return Double.compare(keyFunction.applyAsDouble(a), keyFunction.applyAsDouble(b));
        });
  }
}
