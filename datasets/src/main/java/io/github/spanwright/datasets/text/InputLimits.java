package io.github.spanwright.datasets.text;

import java.util.Locale;

/**
 * The size limits shared by all parsers. Each is far above realistic input and fits a small heap.
 */
public final class InputLimits {
  /** The maximum nesting depth of lists, objects, elements and subgraphs. */
  public static final int MAX_NESTING_DEPTH = 100;

  /**
   * The maximum length in characters of a JSON string or a table cell, which may list the parents
   * of a task.
   */
  static final int MAX_CELL_LENGTH = 16_000_000;

  /** The maximum length in characters of one token in any other syntax. */
  public static final int MAX_TOKEN_LENGTH = 4_000_000;

  private InputLimits() {}

  /**
   * Returns the error message for constructs, named by {@code pluralNoun}, that exceed the nesting
   * limit.
   */
  public static String formatDepthError(String pluralNoun) {
    return pluralNoun + " are nested more than " + MAX_NESTING_DEPTH + " deep";
  }

  public static String formatLengthError(int maxLength) {
    return String.format(
        Locale.ROOT,
        "one token is longer than %,d characters; look for a quote that is never closed",
        maxLength);
  }
}
