package io.github.spanwright.core.schedule;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Enforces a time limit on a computation that stops when its thread is interrupted. */
public final class Timeout {
  private Timeout() {}

  /**
   * Runs a computation on a new thread, and interrupts that thread after {@code limit} or when the
   * caller is interrupted. It returns only after the computation has stopped.
   *
   * @param <T> the result type
   * @param limit the wall time until the interrupt
   * @param computation the computation
   * @return the computation's result, which a search also returns when it is interrupted
   * @throws TimeLimitExceededException if the limit canceled the computation
   * @throws CancellationException if the caller's interrupt canceled it; the interrupt stays set
   */
  public static <T> T runWithin(Duration limit, Supplier<T> computation) {
    return runWithin(limit, ChronoUnit.FOREVER.getDuration(), computation);
  }

  /**
   * {@return the same as {@link #runWithin(Duration, Supplier)}, but abandons a computation that
   * ignores its interrupt}
   *
   * @param <T> the result type
   * @param limit the wall time until the interrupt
   * @param gracePeriod the wall time from the interrupt until the computation is abandoned
   * @param computation the computation
   */
  public static <T> T runWithin(Duration limit, Duration gracePeriod, Supplier<T> computation) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Thread worker =
        new Thread(() -> result.completeAsync(computation, Runnable::run), "spanwright-planner");
    worker.setDaemon(true);
    worker.start();
    try {
      TimeUnit.NANOSECONDS.timedJoin(worker, TimeUnit.NANOSECONDS.convert(limit));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    worker.interrupt();
    try {
      return result
          .orTimeout(TimeUnit.MILLISECONDS.convert(gracePeriod), TimeUnit.MILLISECONDS)
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof CancellationException
          || e.getCause() instanceof TimeoutException) {
        Progress.throwIfInterrupted();
        throw new TimeLimitExceededException(limit);
      } else if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
