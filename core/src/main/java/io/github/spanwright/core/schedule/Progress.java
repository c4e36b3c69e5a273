package io.github.spanwright.core.schedule;

import java.util.concurrent.CancellationException;

/** A progress callback. It is called frequently on the computing thread, so it must be cheap. */
@FunctionalInterface
public interface Progress {
  /** Ignores all updates. */
  Progress SILENT = (completedCount, totalCount) -> {};

  /**
   * Reports progress.
   *
   * @param completedCount the number of completed steps
   * @param totalCount the total number of steps
   */
  void update(long completedCount, long totalCount);

  /**
   * Cancels the computation if the current thread is interrupted. The interrupt flag stays set.
   *
   * @throws CancellationException if the thread is interrupted
   */
  static void throwIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
  }
}
