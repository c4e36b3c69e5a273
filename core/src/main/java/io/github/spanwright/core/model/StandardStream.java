package io.github.spanwright.core.model;

import java.util.Locale;

/** A standard stream that a {@link Command} can redirect from or to a file. */
public enum StandardStream {
  /** Standard input. */
  STDIN("<"),
  /** Standard output. */
  STDOUT(">"),
  /** Standard error. */
  STDERR("2>");

  final String operator;

  StandardStream(String operator) {
    this.operator = operator;
  }

  /**
   * Returns the stream's key in problem files and Pegasus workflows.
   *
   * @return the name in lower case
   */
  public String getKey() {
    return name().toLowerCase(Locale.ROOT);
  }
}
