package io.github.spanwright.core.schedule;

/** Thrown if a schedule violates a rule of the model. The message names the first violation. */
public final class InvalidScheduleException extends RuntimeException {
  /**
   * Creates the exception.
   *
   * @param message the violated rule
   */
  public InvalidScheduleException(String message) {
    super(message);
  }
}
