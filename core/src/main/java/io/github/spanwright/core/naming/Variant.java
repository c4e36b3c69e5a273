package io.github.spanwright.core.naming;

import io.github.spanwright.core.BadInputException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A name with options, written as one string: {@code threshold[spread=60,home=20]}.
 *
 * @param name the part before the bracket, in lower case
 * @param options the values by their keys in lower case, in the order given
 */
public record Variant(String name, Map<String, String> options) {
  private static final Pattern SYNTAX = Pattern.compile("([^\\[\\]]+)(?:\\[([^\\[\\]]*)])?");
  private static final Pattern COMMA_OUTSIDE_BRACKETS = Pattern.compile(",(?![^\\[]*])");

  /**
   * Copies the options, preserving their order.
   *
   * @param name the part before the bracket, in lower case
   * @param options the values by their keys in lower case, in the order given
   */
  public Variant {
    options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
  }

  /**
   * {@return the variant that a text denotes}
   *
   * @param text {@code name} or {@code name[key=value,...]}
   * @throws BadInputException if the syntax is invalid or a key is repeated
   */
  public static Variant parse(String text) {
    Matcher matcher = SYNTAX.matcher(text.strip());
    if (!matcher.matches()) {
      throw createSyntaxException(text);
    }
    Map<String, String> options = new LinkedHashMap<>();
    String optionList = matcher.group(2);
    if (optionList != null && !optionList.isBlank()) {
      for (String option : optionList.split(",", -1)) {
        String[] parts = option.split("=", -1);
        if (parts.length != 2 || options.put(normalizeName(parts[0]), parts[1].strip()) != null) {
          throw createSyntaxException(text);
        }
      }
    }
    return new Variant(normalizeName(matcher.group(1)), options);
  }

  /**
   * {@return the variants in a comma-separated list, ignoring commas inside brackets}
   *
   * @param list a text such as {@code a,b[x=1,y=2]}
   */
  public static List<String> splitList(String list) {
    return COMMA_OUTSIDE_BRACKETS.splitAsStream(list).filter(part -> !part.isBlank()).toList();
  }

  /**
   * {@return an option as an {@code int}}
   *
   * @param key the option's key
   * @param defaultValue the result if the option is not set
   * @param minValue the minimum valid value
   * @throws BadInputException if the value is not an integer in range
   */
  public int integer(String key, int defaultValue, int minValue) {
    long value = getLong(key, defaultValue);
    if (value < minValue || value > Integer.MAX_VALUE) {
      throw createValueException(key, "an integer from " + minValue + " to " + Integer.MAX_VALUE);
    }
    return (int) value;
  }

  /**
   * {@return an option as a {@code long}}
   *
   * @param key the option's key
   * @param defaultValue the result if the option is not set
   * @throws BadInputException if the value is not an integer
   */
  public long getLong(String key, long defaultValue) {
    String value = options.get(key);
    try {
      return value == null ? defaultValue : new BigDecimal(value).longValueExact();
    } catch (NumberFormatException | ArithmeticException e) {
      throw createValueException(key, "an integer");
    }
  }

  /**
   * {@return an option as a {@code double}}
   *
   * @param key the option's key
   * @param defaultValue the result if the option is not set
   * @throws BadInputException if the value is not a finite, non-negative number
   */
  public double getDouble(String key, double defaultValue) {
    String text = options.get(key);
    double value;
    try {
      value = text == null ? defaultValue : new BigDecimal(text).doubleValue();
    } catch (NumberFormatException e) {
      throw createValueException(key, "a number");
    }
    if (value < 0 || Double.isInfinite(value)) {
      throw createValueException(key, "a finite number that is not negative");
    }
    return value;
  }

  @Override
  public String toString() {
    return options.isEmpty()
        ? name
        : options.entrySet().stream()
            .map(option -> option.getKey() + "=" + option.getValue())
            .collect(Collectors.joining(",", name + "[", "]"));
  }

  private BadInputException createValueException(String key, String expected) {
    return new BadInputException(
        name + ": " + key + " must be " + expected + ", not '" + options.get(key) + "'");
  }

  private static BadInputException createSyntaxException(String text) {
    return new BadInputException(
        "cannot read '" + text + "'; write name or name[key=value,...] with each key once");
  }

  private static String normalizeName(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }
}
