package io.github.spanwright.core.metrics;

/** The termination status of one job, which is one attempt to run a task. */
public enum Outcome {
  /** The job completed its task. */
  SUCCEEDED,
  /** The job itself failed. */
  FAILED,
  /** The job's host was reclaimed by its owner, or the lease expired. */
  PREEMPTED,
  /** The job's site had an outage. */
  LOST,
  /** The job exceeded its timeout. */
  TIMED_OUT,
  /**
   * The job became redundant, for example because another replica finished first. This is not a
   * failure.
   */
  CANCELLED;

  /** {@return whether the outcome counts as a failed job} */
  public boolean isFailure() {
    return this != SUCCEEDED && this != CANCELLED;
  }
}
