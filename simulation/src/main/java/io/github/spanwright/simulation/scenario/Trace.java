package io.github.spanwright.simulation.scenario;

import io.github.spanwright.core.BadInputException;
import java.util.List;

/**
 * A piecewise constant factor that multiplies a nominal speed or bandwidth. The factor is 1 before
 * the first step.
 *
 * @param steps the steps, in strictly increasing order of time
 * @param periodSeconds the time after which the trace repeats; infinite if the last step applies
 *     permanently
 */
public record Trace(List<Step> steps, double periodSeconds) {
  /**
   * A change of the factor.
   *
   * @param startSeconds the time from which the factor applies
   * @param factor the multiplier of the nominal value
   */
  public record Step(double startSeconds, double factor) {
    /**
     * Validates the components.
     *
     * @param startSeconds the start time, from 0 to 1e10
     * @param factor the multiplier, from 0.001 to 1,000
     * @throws BadInputException if a value is out of range
     */
    public Step {
      ScenarioPreconditions.requireSeconds("the time of a step", startSeconds, 0);
      ScenarioPreconditions.requireInRange("the factor of a step", factor, 0.001, 1_000);
    }
  }

  /**
   * Validates the components and copies the steps.
   *
   * @param steps the steps
   * @param periodSeconds the period, from 1 to 1e10 or infinite
   * @throws BadInputException if the period is out of range, or the step times are not strictly
   *     increasing and less than the period
   */
  public Trace {
    steps = List.copyOf(steps);
    ScenarioPreconditions.requireSecondsOrInfinity("the period of a trace", periodSeconds, 1);
    for (int i = 0; i < steps.size(); i++) {
      double startSeconds = steps.get(i).startSeconds();
      if (startSeconds >= periodSeconds
          || (i > 0 && startSeconds <= steps.get(i - 1).startSeconds())) {
        throw new BadInputException(
            "the step times of a trace must increase and be less than its period; invalid step at "
                + startSeconds);
      }
    }
  }

  /**
   * {@return a trace that does not repeat}
   *
   * @param steps the steps, in strictly increasing order of time
   */
  public static Trace of(Step... steps) {
    return new Trace(List.of(steps), Double.POSITIVE_INFINITY);
  }
}
