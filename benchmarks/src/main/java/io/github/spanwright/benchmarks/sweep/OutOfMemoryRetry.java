package io.github.spanwright.benchmarks.sweep;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Isolates trials from each other's memory use. The thread that runs out of memory is not
 * necessarily the one that allocated it, so the failed action is retried once while no other trial
 * runs in this JVM.
 */
final class OutOfMemoryRetry {
  private static final ReadWriteLock HEAP_LOCK = new ReentrantReadWriteLock(true);

  private OutOfMemoryRetry() {}

  /**
   * Runs the action under the shared lock. Throws {@link OutOfMemoryError} only if the retry under
   * the exclusive lock also fails.
   */
  static <T> T callWithRetry(Supplier<T> action) {
    try {
      return callWithLock(HEAP_LOCK.readLock(), action);
    } catch (OutOfMemoryError e) {
      return callWithLock(HEAP_LOCK.writeLock(), action);
    }
  }

  /**
   * Runs a short action, such as saving a result. The first attempt takes no lock, so that it does
   * not wait for a trial that runs exclusively.
   */
  static void runWithRetry(Runnable action) {
    try {
      action.run();
    } catch (OutOfMemoryError e) {
      callWithLock(
          HEAP_LOCK.writeLock(),
          () -> {
            action.run();
            return true;
          });
    }
  }

  private static <T> T callWithLock(Lock lock, Supplier<T> action) {
    lock.lock();
    try {
      return action.get();
    } finally {
      lock.unlock();
    }
  }
}
