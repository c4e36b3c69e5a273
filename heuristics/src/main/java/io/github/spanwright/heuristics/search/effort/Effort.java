package io.github.spanwright.heuristics.search.effort;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.schedule.Progress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The budget of a search. A search stops at its step count, its time limit or an interrupt, and
 * returns its best result. If the step count stops it, the result depends only on the seed, not on
 * the machine or the thread count.
 *
 * @param seed the seed of the random numbers
 * @param threads the maximum number of concurrent threads
 * @param steps the step count; a step is one evaluation of a task on a host, or a few nanoseconds
 *     of other work
 * @param timeLimit the wall time, if it is limited
 */
public record Effort(long seed, int threads, long steps, Optional<Duration> timeLimit) {
  /** The default step count, which takes about a second on two cores. */
  public static final long DEFAULT_STEPS = 400_000_000;

  /**
   * Validates the components.
   *
   * @param seed the seed of the random numbers
   * @param threads the maximum number of concurrent threads
   * @param steps the step count
   * @param timeLimit the wall time, if it is limited
   * @throws BadInputException if {@code threads} is below 1 or {@code steps} is negative
   */
  public Effort {
    if (threads < 1) {
      throw new BadInputException("a search needs 1 thread or more, not " + threads);
    }
    if (steps < 0) {
      throw new BadInputException("a search needs 0 steps or more, not " + steps);
    }
  }

  /**
   * {@return the default step count on all available processors}
   *
   * @param seed the seed of the random numbers
   */
  public static Effort of(long seed) {
    int coreCount = Runtime.getRuntime().availableProcessors();
    return new Effort(seed, coreCount, DEFAULT_STEPS, Optional.empty());
  }

  /**
   * {@return a copy with another thread count}
   *
   * @param threadCount at least 1
   */
  public Effort withThreads(int threadCount) {
    return new Effort(seed, threadCount, steps, timeLimit);
  }

  /**
   * {@return a copy with a step count and no time limit}
   *
   * @param stepCount the number of steps
   */
  public Effort withSteps(long stepCount) {
    return new Effort(seed, threads, stepCount, Optional.empty());
  }

  /**
   * {@return a copy with a time limit and no step limit}
   *
   * @param limit the wall time, measured from {@link #start}
   */
  public Effort withTimeLimit(Duration limit) {
    return new Effort(seed, threads, Long.MAX_VALUE, Optional.of(limit));
  }

  /** {@return the step count, or an estimate of the steps that fit in the time limit} */
  public double estimateSteps() {
    double millis =
        timeLimit
            .map(TimeUnit.MILLISECONDS::convert)
            .map(Long::doubleValue)
            .orElse(Double.MAX_VALUE);
    return Math.min((double) steps, millis / 1e3 * DEFAULT_STEPS);
  }

  /**
   * Starts the timer for a search on the calling thread.
   *
   * @param progress receives the progress of the computation
   * @return the budget that the search consumes
   */
  public SearchBudget start(Progress progress) {
    return new SearchBudget(this, progress);
  }
}
