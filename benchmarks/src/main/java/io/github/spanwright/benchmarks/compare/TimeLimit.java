package io.github.spanwright.benchmarks.compare;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.core.schedule.SchedulingException;
import io.github.spanwright.core.schedule.TimeLimitExceededException;
import io.github.spanwright.core.schedule.Timeout;
import io.github.spanwright.core.streaming.Mapper;
import io.github.spanwright.core.streaming.Mapping;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * The maximum wall time of a heuristic, after which its thread is interrupted.
 *
 * @param seconds the positive limit; infinite for no limit
 */
public record TimeLimit(double seconds) {
  /** No time limit. */
  public static final TimeLimit NONE = new TimeLimit(Double.POSITIVE_INFINITY);

  /**
   * Creates a time limit.
   *
   * @param seconds the limit; infinite for no limit
   * @throws BadInputException if {@code seconds} is not positive
   */
  public TimeLimit {
    if (!(seconds > 0)) {
      throw new BadInputException("the time limit must be above 0 seconds, not " + seconds);
    }
  }

  /**
   * {@return the schedule computed within the limit} A search uses the entire limit and returns its
   * best schedule.
   *
   * @param scheduler the scheduler
   * @param problem the problem
   * @param progress receives the progress of the computation
   * @throws SchedulingException if the scheduler was aborted at the limit
   */
  public Schedule schedule(Scheduler scheduler, Problem problem, Progress progress) {
    Scheduler limitedScheduler = isUnlimited() ? scheduler : scheduler.withTimeLimit(toDuration());
    return run(() -> limitedScheduler.schedule(problem, progress));
  }

  private boolean isUnlimited() {
    return Double.isInfinite(seconds);
  }

  /**
   * {@return the mapping computed within the limit} See {@link #schedule}.
   *
   * @param mapper the mapper to run
   * @param problem the problem
   * @param progress receives the progress of the computation
   * @throws SchedulingException if the mapper was aborted at the limit
   */
  public Mapping map(Mapper mapper, Problem problem, Progress progress) {
    Mapper limitedMapper = isUnlimited() ? mapper : mapper.withTimeLimit(toDuration());
    return run(() -> limitedMapper.map(problem, progress));
  }

  private Duration toDuration() {
    return Duration.ofNanos((long) (seconds * 1e9));
  }

  /**
   * Runs the operation within the limit. Returns only after it has terminated, so that it cannot
   * slow down later runs.
   *
   * @param <T> the result type
   * @param operation the interruptible computation
   * @return the operation's result
   * @throws SchedulingException if the operation was aborted at the limit
   */
  public <T> T run(Supplier<T> operation) {
    if (isUnlimited()) {
      return operation.get();
    }
    try {
      return Timeout.runWithin(toDuration(), operation);
    } catch (TimeLimitExceededException e) {
      throw new SchedulingException(
          "stopped at the time limit of " + ColumnUnit.SECONDS.format(seconds));
    }
  }
}
