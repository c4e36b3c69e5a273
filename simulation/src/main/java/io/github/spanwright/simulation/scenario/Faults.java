package io.github.spanwright.simulation.scenario;

import io.github.spanwright.core.BadInputException;

/**
 * The fault model of individual jobs.
 *
 * @param failureProbability the probability that a job fails, at a uniformly distributed point of
 *     its run
 * @param maxRetries the number of retries of a failed task before it is abandoned
 * @param meanPreemptionSeconds the mean run time until a job is preempted; may be infinite
 * @param runawayFraction the fraction of tasks that never terminate
 * @param watchdogFactor the multiple of the estimated run time at which a job is terminated and its
 *     task abandoned; may be infinite if {@code runawayFraction} is 0
 */
public record Faults(
    double failureProbability,
    int maxRetries,
    double meanPreemptionSeconds,
    double runawayFraction,
    double watchdogFactor) {
  /** No faults, and a limit of 3 retries for jobs that fail for other reasons. */
  public static final Faults NONE =
      new Faults(0, 3, Double.POSITIVE_INFINITY, 0, Double.POSITIVE_INFINITY);

  /**
   * Validates the components.
   *
   * @param failureProbability from 0 to 1
   * @param maxRetries from 0 to 1,000
   * @param meanPreemptionSeconds from 1 to 1e10, or infinite
   * @param runawayFraction from 0 to 1
   * @param watchdogFactor from 1 to 1,000, or infinite
   * @throws BadInputException if a value is out of range, or {@code runawayFraction} is positive
   *     and {@code watchdogFactor} is infinite
   */
  public Faults {
    ScenarioPreconditions.requireInRange("the failure probability", failureProbability, 0, 1);
    ScenarioPreconditions.requireInRange("the number of retries", maxRetries, 0, 1_000);
    ScenarioPreconditions.requireSecondsOrInfinity(
        "the time between preemptions", meanPreemptionSeconds, 1);
    ScenarioPreconditions.requireInRange("the fraction of runaway tasks", runawayFraction, 0, 1);
    if (watchdogFactor != Double.POSITIVE_INFINITY) {
      ScenarioPreconditions.requireInRange("the watchdog", watchdogFactor, 1, 1_000);
    } else if (runawayFraction > 0) {
      throw new BadInputException("runaway tasks never end without a watchdog; set one");
    }
  }

  /**
   * {@return a copy with different failure settings}
   *
   * @param probability the probability that a job fails
   * @param retryLimit the maximum number of retries per task
   */
  public Faults withFailures(double probability, int retryLimit) {
    return new Faults(
        probability, retryLimit, meanPreemptionSeconds, runawayFraction, watchdogFactor);
  }

  /**
   * {@return a copy with a different preemption rate}
   *
   * @param meanSeconds the mean run time until a job is preempted
   */
  public Faults withPreemption(double meanSeconds) {
    return new Faults(failureProbability, maxRetries, meanSeconds, runawayFraction, watchdogFactor);
  }

  /**
   * {@return a copy with different runaway settings}
   *
   * @param fraction the fraction of tasks that never terminate
   * @param timeoutFactor the multiple of the estimated run time at which a job is terminated
   */
  public Faults withRunaways(double fraction, double timeoutFactor) {
    return new Faults(
        failureProbability, maxRetries, meanPreemptionSeconds, fraction, timeoutFactor);
  }
}
