package io.github.spanwright.core.streaming;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import java.time.Duration;
import java.util.Optional;

/**
 * Assigns each task of a streaming problem to one host. Implementations are stateless and
 * thread-safe. They throw {@link io.github.spanwright.core.schedule.SchedulingException} for a
 * problem that they cannot map, and {@link java.util.concurrent.CancellationException} when their
 * thread is interrupted before they have a mapping.
 */
public interface Mapper {
  /** {@return the name with its options, such as {@code best[steps=1000000]}} */
  String name();

  /**
   * Maps every task to a host and reports progress.
   *
   * @param problem the problem
   * @param progress receives the progress of the computation
   * @return the mapping
   */
  Mapping map(Problem problem, Progress progress);

  /**
   * {@return this mapper with a limit on the wall time of each call} A search uses that time
   * instead of its default effort, and returns its best result. Any other mapper runs on a separate
   * thread that is interrupted at the limit, and then throws {@link
   * io.github.spanwright.core.schedule.TimeLimitExceededException}.
   *
   * @param limit the wall time per call
   */
  default Mapper withTimeLimit(Duration limit) {
    return new TimeLimitedMapper(this, limit);
  }

  /**
   * {@return a mapping of every task, without reporting progress}
   *
   * @param problem the problem
   */
  default Mapping map(Problem problem) {
    return map(problem, Progress.SILENT);
  }

  /**
   * {@return why mapping the problem is expected to take minutes or more, or empty if it is not}
   *
   * @param problem the problem
   */
  default Optional<String> describeExcessiveCost(Problem problem) {
    return Optional.empty();
  }
}
