package io.github.spanwright.datasets.text;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.spanwright.core.BadInputException;
import java.math.BigDecimal;

/** Parses and formats numbers with a decimal point and without digit grouping. */
public final class DecimalParser {
  private DecimalParser() {}

  /** Returns the finite number in {@code text}. Error messages refer to it as {@code valueName}. */
  public static double parse(String text, String valueName) {
    String number = text.strip();
    char lastChar = number.isEmpty() ? ' ' : number.charAt(number.length() - 1);
    double value;
    try {
      // Checking the last character excludes Java-specific forms such as 5d.
      value =
          lastChar == '.' || Character.isDigit(lastChar)
              ? NumberInput.parseDouble(number, true)
              : Double.NaN;
    } catch (NumberFormatException e) {
      value = Double.NaN;
    }
    if (!Double.isFinite(value)) {
      throw new BadInputException(
          valueName + " must be a number such as 12.5, not " + ErrorExcerpt.of(text));
    }
    return value;
  }

  /** Returns the shortest decimal representation that round-trips, without an exponent. */
  public static String format(double value) {
    return new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros().toPlainString();
  }
}
