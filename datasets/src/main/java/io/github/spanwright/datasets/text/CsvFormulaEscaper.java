package io.github.spanwright.datasets.text;

import java.util.regex.Pattern;

/** Prevents a spreadsheet that opens a CSV file from evaluating user text as a formula. */
public final class CsvFormulaEscaper {
  private static final Pattern FORMULA_PREFIX = Pattern.compile("\\s*[=+\\-@]|[\\t\\r\\n]");

  private CsvFormulaEscaper() {}

  /**
   * Returns the text, prefixed with an apostrophe if a spreadsheet would interpret it as a formula.
   */
  public static String escapeFormula(String text) {
    return FORMULA_PREFIX.matcher(text).lookingAt() ? "'" + text : text;
  }
}
