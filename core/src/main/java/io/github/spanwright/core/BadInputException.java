package io.github.spanwright.core;

/** Thrown for invalid input. The message is one line that names the object and the cause. */
public class BadInputException extends IllegalArgumentException {
  /**
   * Creates an exception without a cause.
   *
   * @param message one line for the user
   */
  public BadInputException(String message) {
    super(message);
  }

  /**
   * Creates an exception that adds context to another.
   *
   * @param message one line for the user
   * @param cause the original exception
   */
  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
