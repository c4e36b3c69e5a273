package io.github.spanwright.simulation.engine;

import io.github.spanwright.core.metrics.Outcome;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.simulation.event.KeyedRandom;
import io.github.spanwright.simulation.scenario.Faults;
import io.github.spanwright.simulation.variability.ActualCosts;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Optional;

/** Samples the end time and outcome of each job, and decides whether a task is retried. */
final class FaultInjector {
  /**
   * The maximum number of evictions per task. Evictions do not count as failures, so this limit
   * guarantees termination if every attempt is evicted.
   */
  private static final int MAX_EVICTION_COUNT = 100;

  private final ActualCosts actualCosts;
  private final Faults faults;
  private final KeyedRandom failureRandom;
  private final KeyedRandom preemptionRandom;
  private final KeyedRandom runawayRandom;
  private final Int2IntOpenHashMap failureCounts = new Int2IntOpenHashMap();
  private final Int2IntOpenHashMap evictionCounts = new Int2IntOpenHashMap();
  private long startedJobCount;

  FaultInjector(ActualCosts actualCosts, Faults faults, KeyedRandom rootRandom) {
    this.actualCosts = actualCosts;
    this.faults = faults;
    failureRandom = rootRandom.of("failures");
    preemptionRandom = rootRandom.of("pre-emptions");
    runawayRandom = rootRandom.of("runaways");
  }

  /** Sets the end time and outcome of a job that has just started. */
  void sampleOutcome(JobAttempt job) {
    // A later cause applies only if its time is strictly earlier, so a job may succeed exactly when
    // its lease ends.
    long watchdogDeadlineMicros =
        faults.watchdogFactor() == Double.POSITIVE_INFINITY
            ? Micros.NEVER
            : job.startMicros
                + Math.min(
                    Micros.MAX, Math.round(faults.watchdogFactor() * (double) job.estimate()));
    if (faults.runawayFraction() == 0
        || runawayRandom.of(job.taskIndex).sampleUniform() >= faults.runawayFraction()) {
      sampleCompletion(
          job, Math.min(Micros.MAX, Math.min(watchdogDeadlineMicros, job.untilMicros)));
    }
    job.limitEndTime(watchdogDeadlineMicros, Outcome.TIMED_OUT);
    job.limitEndTime(job.untilMicros, Outcome.PREEMPTED);
    if (faults.meanPreemptionSeconds() != Double.POSITIVE_INFINITY) {
      long preemptionDelayMicros =
          preemptionRandom
              .of(startedJobCount++)
              .sampleExponentialMicros(faults.meanPreemptionSeconds());
      job.limitEndTime(job.startMicros + preemptionDelayMicros, Outcome.PREEMPTED);
    }
  }

  private void sampleCompletion(JobAttempt job, long limitMicros) {
    long runMicros = actualCosts.getRunMicros(job.taskIndex, job.estimate());
    Outcome outcome = Outcome.SUCCEEDED;
    if (faults.failureProbability() > 0) {
      // Keyed by the task's failure count, so that the task fails equally often under every policy.
      KeyedRandom attemptRandom =
          failureRandom.of(job.taskIndex).of(failureCounts.get(job.taskIndex));
      if (attemptRandom.sampleUniform() < faults.failureProbability()) {
        runMicros = (long) ((double) runMicros * attemptRandom.of(0).sampleUniform());
        outcome = Outcome.FAILED;
      }
    }
    job.limitEndTime(
        actualCosts
            .getSpeedFactor(job.pool())
            .computeEndMicros(job.startMicros, runMicros, limitMicros),
        outcome);
  }

  /**
   * Counts an unsuccessful job. Returns the reason to abandon its task, or empty if the task is
   * retried.
   */
  Optional<String> recordUnsuccessfulAttempt(int taskIndex, Outcome outcome) {
    if (outcome == Outcome.TIMED_OUT) {
      return Optional.of("the watchdog timeout expired");
    } else if (outcome == Outcome.FAILED) {
      int failureCount = failureCounts.addTo(taskIndex, 1) + 1;
      return failureCount > faults.maxRetries()
          ? Optional.of(failureCount == 1 ? "it failed" : "it failed " + failureCount + " times")
          : Optional.empty();
    }
    return evictionCounts.addTo(taskIndex, 1) + 1 >= MAX_EVICTION_COUNT
        ? Optional.of("it was evicted " + MAX_EVICTION_COUNT + " times")
        : Optional.empty();
  }
}
