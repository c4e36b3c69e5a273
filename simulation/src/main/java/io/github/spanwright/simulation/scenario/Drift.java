package io.github.spanwright.simulation.scenario;

/**
 * Random time-varying load, sampled independently for each pool and channel. The factor is
 * lognormal with mean 1. It is autocorrelated: its components persist for 1, 2, 4, 8, 16 and 32
 * steps.
 *
 * @param speed the standard deviation of the logarithm of speeds
 * @param bandwidth the standard deviation of the logarithm of bandwidths
 * @param step the time between changes, in seconds
 */
public record Drift(double speed, double bandwidth, double step) {
  /** No random load. */
  public static final Drift NONE = new Drift(0, 0, 300);

  /**
   * Validates the components.
   *
   * @param speed the log standard deviation of speeds, from 0 to 2
   * @param bandwidth the log standard deviation of bandwidths, from 0 to 2
   * @param step the time between changes in seconds, from 1 to 1e10
   * @throws io.github.spanwright.core.BadInputException if a value is out of range
   */
  public Drift {
    ScenarioPreconditions.requireInRange("the drift of speeds", speed, 0, 2);
    ScenarioPreconditions.requireInRange("the drift of bandwidths", bandwidth, 0, 2);
    ScenarioPreconditions.requireSeconds("the step of a drift", step, 1);
  }
}
