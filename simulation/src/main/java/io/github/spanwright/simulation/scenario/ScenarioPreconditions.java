package io.github.spanwright.simulation.scenario;

import io.github.spanwright.core.BadInputException;

/** Range checks whose error messages include the parameter name and value. */
final class ScenarioPreconditions {
  /** About 300 years, so that sums of many such times do not overflow. */
  private static final double MAX_SECONDS = 1e10;

  private ScenarioPreconditions() {}

  static void requireInRange(String parameterName, double value, double minValue, double maxValue) {
    if (!(value >= minValue && value <= maxValue)) {
      throw new BadInputException(
          parameterName
              + " must be from "
              + formatNumber(minValue)
              + " to "
              + formatNumber(maxValue)
              + ", not "
              + formatNumber(value));
    }
  }

  static void requireSeconds(String parameterName, double value, double minValue) {
    requireInRange(parameterName, value, minValue, MAX_SECONDS);
  }

  static void requireSecondsOrInfinity(String parameterName, double value, double minValue) {
    if (value != Double.POSITIVE_INFINITY) {
      requireSeconds(parameterName, value, minValue);
    }
  }

  static void requireAtLeast(String parameterName, double value, double minValue) {
    if (!(value >= minValue)) {
      throw new BadInputException(
          parameterName
              + " must be at least "
              + formatNumber(minValue)
              + ", not "
              + formatNumber(value));
    }
  }

  private static String formatNumber(double value) {
    return value == (long) value ? Long.toString((long) value) : Double.toString(value);
  }
}
