package io.github.spanwright.core.schedule;

import io.github.spanwright.core.model.Problem;
import java.time.Duration;
import java.util.Optional;

/**
 * Computes a schedule for a problem. Implementations are stateless and thread-safe. They throw
 * {@link SchedulingException} for a problem that they cannot schedule, and {@link
 * java.util.concurrent.CancellationException} when their thread is interrupted.
 */
public interface Scheduler {
  /** {@return the name with its options, such as {@code xsufferage[window=2000]}} */
  String name();

  /**
   * {@return a schedule of every task} Reports progress during the computation.
   *
   * @param problem the problem
   * @param progress receives the progress of the computation
   */
  Schedule schedule(Problem problem, Progress progress);

  /**
   * {@return this scheduler with a limit on the wall time of each call} A search uses that time
   * instead of its default effort, and returns its best result. Any other scheduler runs on a
   * separate thread that is interrupted at the limit, and then throws {@link
   * TimeLimitExceededException}.
   *
   * @param limit the wall time per call
   */
  default Scheduler withTimeLimit(Duration limit) {
    return new TimeLimitedScheduler(this, limit);
  }

  /**
   * {@return why this scheduler rejects the problem, or empty if it supports all of it}
   *
   * @param problem the problem
   */
  default Optional<String> findUnsupportedFeature(Problem problem) {
    return Optional.empty();
  }

  /**
   * Checks that this scheduler supports the problem.
   *
   * @param problem the problem
   * @throws SchedulingException naming the unsupported feature
   */
  default void requireSupported(Problem problem) {
    findUnsupportedFeature(problem)
        .ifPresent(
            reason -> {
              throw new SchedulingException(name() + " " + reason);
            });
  }

  /**
   * {@return why a run on {@code problem} is expected to take minutes or more, or empty if it is
   * not} A comparison of all heuristics skips this one with that reason.
   *
   * @param problem the problem
   */
  default Optional<String> describeExcessiveCost(Problem problem) {
    return Optional.empty();
  }

  /**
   * {@return the name of a variant that trades quality for planning time, such as {@code
   * xsufferage[window=2000]}, or empty if there is none}
   */
  default Optional<String> suggestFasterVariant() {
    return Optional.empty();
  }

  /**
   * {@return a schedule of every task, without reporting progress}
   *
   * @param problem the problem
   */
  default Schedule schedule(Problem problem) {
    return schedule(problem, Progress.SILENT);
  }
}
