package io.github.spanwright.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Applies small random mutations to a file; most keep it syntactically valid. Decodes as
 * ISO-8859-1, so each char represents one byte.
 */
final class InputMutator {
  private static final Pattern NUMBER_PATTERN = Pattern.compile("(?<![\\w/.])\\d[\\d.e]*");
  private static final Pattern WORD_PATTERN = Pattern.compile("[A-Za-z][\\w-]*");
  private static final Pattern VALUE_PATTERN =
      Pattern.compile("\"[^\"\\n]*\"|\\[[^\\[\\]]*]|\\{[^{}]*}|<[^<>]*>|[\\w.]+");
  private static final Pattern LINE_PATTERN = Pattern.compile(".*\\n");
  private static final Pattern BYTE_PATTERN = Pattern.compile("(?s).");

  private static final List<String> REPLACEMENT_NUMBERS =
      List.of(
          ("0 1 3 -1 -0.0 0.5 1e-7 1e-320 1e9 2000000000 2147483648 9e12 1e17 9223372036854775807"
                  + " 1e308 1e999 1e999999999 1e-999999999 NaN Infinity 1,5 0x10 1:2:3")
              .split(" "));
  private static final List<String> REPLACEMENT_VALUES =
      List.of("", "null", "true", "\"\"", "[]", "{}", "[[]]", "7", "\"a\\nb\"", "\"%s\\u0000\"");
  private static final String SPECIAL_CHARACTERS = "\"'\\,;:|[]{}<>&*#%!?=-+./ \t\r\n\0\u00ff";

  private final Random random;

  InputMutator(long seed) {
    random = new Random(seed);
  }

  byte[] mutateBytes(byte[] sample) {
    String text = new String(sample, ISO_8859_1);
    do {
      text = applyMutation(text);
    } while (random.nextInt(3) == 0);
    return text.getBytes(ISO_8859_1);
  }

  private String applyMutation(String text) {
    String specialCharacter =
        String.valueOf(SPECIAL_CHARACTERS.charAt(random.nextInt(SPECIAL_CHARACTERS.length())));
    return switch (random.nextInt(12)) {
      case 0, 1, 2, 3 ->
          replaceRandomMatch(text, NUMBER_PATTERN, selectRandomElement(REPLACEMENT_NUMBERS));
      case 4, 5 -> replaceRandomMatch(text, WORD_PATTERN, selectRandomMatch(text, WORD_PATTERN));
      case 6 -> replaceRandomMatch(text, VALUE_PATTERN, selectRandomElement(REPLACEMENT_VALUES));
      case 7 -> replaceRandomMatch(text, VALUE_PATTERN, selectRandomMatch(text, VALUE_PATTERN));
      case 8 ->
          replaceRandomMatch(
              text, LINE_PATTERN, selectRandomMatch(text, LINE_PATTERN).repeat(random.nextInt(3)));
      case 9 -> text.substring(0, random.nextInt(text.length() + 1));
      default -> replaceRandomMatch(text, BYTE_PATTERN, specialCharacter);
    };
  }

  private String replaceRandomMatch(String text, Pattern pattern, String replacement) {
    List<MatchResult> matches = pattern.matcher(text).results().toList();
    if (matches.isEmpty()) {
      return text;
    }
    MatchResult selectedMatch = selectRandomElement(matches);
    return text.substring(0, selectedMatch.start())
        + replacement
        + text.substring(selectedMatch.end());
  }

  private String selectRandomMatch(String text, Pattern pattern) {
    List<String> matches = pattern.matcher(text).results().map(MatchResult::group).toList();
    return matches.isEmpty() ? "" : selectRandomElement(matches);
  }

  private <T> T selectRandomElement(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
