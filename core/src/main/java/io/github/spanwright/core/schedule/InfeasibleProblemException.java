package io.github.spanwright.core.schedule;

/**
 * The problem provably has no valid schedule or mapping, so no other heuristic can succeed. The
 * message names the violated constraint and its values.
 */
public final class InfeasibleProblemException extends SchedulingException {
  /**
   * Creates the exception.
   *
   * @param message the violated constraint and its values
   */
  public InfeasibleProblemException(String message) {
    super(message);
  }
}
