package io.github.spanwright.core.schedule;

/**
 * A heuristic found no schedule for a well-formed problem; the message names the cause. Another
 * heuristic may succeed, unless this is an {@link InfeasibleProblemException}.
 */
public class SchedulingException extends RuntimeException {
  /**
   * Creates the exception.
   *
   * @param message the cause, in one line
   */
  public SchedulingException(String message) {
    super(message);
  }
}
