package io.github.spanwright.core.metrics;

/** The granularity at which {@link Metrics} aggregate tasks. */
public enum Level {
  /** All tasks of the run. */
  APPLICATION,
  /** The tasks of each workflow id. Those without one form a workflow named after the problem. */
  WORKFLOW,
  /** The tasks of each type. */
  TYPE,
  /** Each task alone. */
  TASK
}
