package io.github.spanwright.heuristics.batch;

/**
 * Decides which task a {@link BatchScheduler} schedules next.
 *
 * <pre>{@code
 * Rule relativeSufferage = task -> 1000 * (task.secondBest() - task.best()) / (task.best() + 1);
 * Scheduler scheduler = new BatchScheduler("relative-sufferage", relativeSufferage);
 * }</pre>
 */
@FunctionalInterface
public interface Rule {
  /**
   * {@return a task's priority} The highest is scheduled next, and ties go to the lowest task
   * index.
   *
   * @param completions the task's completion times
   */
  long priority(Completions completions);
}
