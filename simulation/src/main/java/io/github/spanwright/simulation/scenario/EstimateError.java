package io.github.spanwright.simulation.scenario;

/**
 * The deviation of actual run times and file sizes from their estimates. Each task and file has one
 * random factor with mean 1 that depends only on the seed, so all heuristics get the same actual
 * values.
 *
 * @param runTime the relative spread of run times; 0.5 means 50%
 * @param size the relative spread of file sizes
 * @param distribution the distribution of the factors
 */
public record EstimateError(double runTime, double size, Distribution distribution) {
  /** Exact estimates. */
  public static final EstimateError NONE = uniform(0, 0);

  /** The distribution of the error factor for a spread of p. */
  public enum Distribution {
    /** Uniform from 1 - p to 1 + p, as in Berman's study of the quality of information. */
    UNIFORM,
    /** Lognormal with log standard deviation p, which gives a long tail of slow tasks. */
    LOGNORMAL
  }

  /**
   * Validates the components. Each spread must be from 0 to 1 if uniform, or from 0 to 3 if
   * lognormal.
   *
   * @param runTime the relative spread of run times
   * @param size the relative spread of file sizes
   * @param distribution the distribution of the factors
   * @throws io.github.spanwright.core.BadInputException if a spread is out of range
   */
  public EstimateError {
    double maxSpread = distribution == Distribution.UNIFORM ? 1 : 3;
    ScenarioPreconditions.requireInRange("the error of run times", runTime, 0, maxSpread);
    ScenarioPreconditions.requireInRange("the error of sizes", size, 0, maxSpread);
  }

  /**
   * {@return uniformly distributed errors}
   *
   * @param runTime the relative spread of run times, from 0 to 1
   * @param size the relative spread of file sizes, from 0 to 1
   */
  public static EstimateError uniform(double runTime, double size) {
    return new EstimateError(runTime, size, Distribution.UNIFORM);
  }
}
