package io.github.spanwright.datasets.text;

/** Quotes user text for error messages, truncated and on one line. */
public final class ErrorExcerpt {
  private static final int MAX_LENGTH = 40;

  private ErrorExcerpt() {}

  public static String of(String text) {
    String excerpt = text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
    return "'" + excerpt.replaceAll("\\p{Cc}", " ") + "'";
  }
}
