package io.github.spanwright.datasets.format.assembly;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Splits and quotes command lines, in which whitespace separates arguments except inside quotes.
 */
public final class ArgumentQuoting {
  private static final Pattern UNQUOTED_ARGUMENT = Pattern.compile("[^\\s\"'$\\\\]+");

  private ArgumentQuoting() {}

  /** Splits {@code line} into arguments. An unclosed quote is treated as a literal character. */
  public static List<String> splitArguments(String line) {
    List<String> arguments = new ArrayList<>();
    int position = 0;
    while (position < line.length()) {
      if (isWhitespace(line.charAt(position))) {
        position++;
        continue;
      }
      StringBuilder argument = new StringBuilder();
      for (; position < line.length() && !isWhitespace(line.charAt(position)); position++) {
        char character = line.charAt(position);
        int closingIndex = findClosingQuote(line, position);
        if (closingIndex < 0) {
          argument.append(character);
        } else {
          String quotedText = line.substring(position + 1, closingIndex);
          argument.append(character == '"' ? quotedText.replace("\\\"", "\"") : quotedText);
          position = closingIndex;
        }
      }
      arguments.add(argument.toString());
    }
    return arguments;
  }

  /**
   * Returns the index of the closing quote, or -1 if there is no quote at {@code openingIndex} or
   * it is unclosed. In double quotes, a backslash escapes a quote.
   */
  private static int findClosingQuote(String line, int openingIndex) {
    char quote = line.charAt(openingIndex);
    int closingIndex = quote == '"' || quote == '\'' ? line.indexOf(quote, openingIndex + 1) : -1;
    while (quote == '"' && closingIndex > 0 && line.charAt(closingIndex - 1) == '\\') {
      closingIndex = line.indexOf(quote, closingIndex + 1);
    }
    return closingIndex;
  }

  /** Quotes {@code argument} if necessary, so that {@link #splitArguments} returns it unchanged. */
  public static String quoteArgument(String argument) {
    return UNQUOTED_ARGUMENT.matcher(argument).matches()
        ? argument
        : "'" + argument.replace("'", "'\"'\"'") + "'";
  }

  private static boolean isWhitespace(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
  }
}
