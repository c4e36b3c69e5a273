package io.github.spanwright.datasets;

/** The intended use of a source, which determines the data that an imported workflow must have. */
public enum LoadPurpose {
  /** Scheduling: every task must have a run time and fit the largest site. */
  SCHEDULE,
  /** Like {@link #SCHEDULE}, but run times may be unknown. */
  DESCRIBE,
  /**
   * Format conversion: run times may be unknown, and core counts are not checked against the
   * platform.
   */
  CONVERT
}
