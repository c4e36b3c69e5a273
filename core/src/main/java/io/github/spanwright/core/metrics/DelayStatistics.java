package io.github.spanwright.core.metrics;

import static io.github.spanwright.core.metrics.RunTimestamps.toSeconds;

/** Accumulates job delays. A job that never started has no delay. */
final class DelayStatistics {
  private final JobAttemptTable attempts;
  private int startedJobCount;
  private double totalSeconds;
  private double submissionSeconds;
  private double queuingSeconds;
  private double remoteSeconds;

  DelayStatistics(JobAttemptTable attempts) {
    this.attempts = attempts;
  }

  /**
   * Adds a task's jobs. The first is eligible when the task is ready, a retry when the previous job
   * ends, and a replica of a running job when it is submitted.
   */
  void addTaskJobs(int[] jobsBySubmission, double taskReadySeconds) {
    for (int i = 0; i < jobsBySubmission.length; i++) {
      int jobIndex = jobsBySubmission[i];
      double readySeconds =
          i == 0
              ? taskReadySeconds
              : toSeconds(
                  Math.min(
                      attempts.getEndMicros(jobsBySubmission[i - 1]),
                      attempts.getSubmittedMicros(jobIndex)));
      if (attempts.getStartMicros(jobIndex) != Run.UNKNOWN
          || attempts.getOutcome(jobIndex) == Outcome.SUCCEEDED) {
        addJob(jobIndex, readySeconds);
      }
    }
  }

  /** Adds one job; time before {@code readySeconds}, such as prefetching, is not a delay. */
  private void addJob(int jobIndex, double readySeconds) {
    double submittedSeconds =
        Math.max(readySeconds, toSeconds(attempts.getSubmittedMicros(jobIndex)));
    double dispatchedSeconds =
        Math.max(readySeconds, toSeconds(attempts.getDispatchedMicros(jobIndex)));
    double startSeconds = Math.max(readySeconds, toSeconds(attempts.getStartMicros(jobIndex)));
    startedJobCount++;
    totalSeconds += startSeconds - readySeconds;
    submissionSeconds += submittedSeconds - readySeconds;
    queuingSeconds += dispatchedSeconds - submittedSeconds;
    remoteSeconds += startSeconds - dispatchedSeconds;
  }

  void writeTo(Metrics metrics) {
    metrics.set(Metric.DELAY_PER_JOB, totalSeconds / startedJobCount);
    metrics.set(Metric.SUBMISSION_DELAY, submissionSeconds / startedJobCount);
    metrics.set(Metric.QUEUING_DELAY, queuingSeconds / startedJobCount);
    metrics.set(Metric.REMOTE_DELAY, remoteSeconds / startedJobCount);
  }
}
