package io.github.spanwright.core.internal.text;

import io.github.spanwright.core.BadInputException;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Creates errors for unknown names that suggest the closest known name. */
public final class NameSuggestions {
  private static final int MAX_LISTED_NAME_COUNT = 16;
  private static final int MAX_EDIT_DISTANCE = 3;
  private static final int MAX_COMPARED_LENGTH = 200;

  private NameSuggestions() {}

  /** Returns an error such as {@code unknown heuristic 'minmin'; did you mean 'min-min'?}. */
  public static BadInputException createUnknownNameException(
      String kind, String name, Collection<String> knownNames) {
    return new BadInputException(
        "unknown " + kind + " '" + name + "'" + formatSuggestion(name, knownNames));
  }

  /** Returns the message suffix: the closest name, else a short list of all names, else nothing. */
  public static String formatSuggestion(String name, Collection<String> knownNames) {
    boolean isListable = !knownNames.isEmpty() && knownNames.size() <= MAX_LISTED_NAME_COUNT;
    return findClosestName(name, knownNames)
        .map(suggestion -> "; did you mean '" + suggestion + "'?")
        .orElseGet(() -> isListable ? "; choose from " + String.join(", ", knownNames) : "");
  }

  /**
   * Returns the known name with the minimum edit distance to {@code name}, within a small limit.
   */
  public static Optional<String> findClosestName(String name, Collection<String> knownNames) {
    if (name.length() > MAX_COMPARED_LENGTH) {
      return Optional.empty();
    }
    String lowerCaseName = name.toLowerCase(Locale.ROOT);
    int minDistance = Math.min(MAX_EDIT_DISTANCE, (name.length() + 2) / 3) + 1;
    String closest = null;
    for (String candidate : knownNames) {
      if (Math.abs(candidate.length() - lowerCaseName.length()) < minDistance) {
        int distance = computeEditDistance(lowerCaseName, candidate.toLowerCase(Locale.ROOT));
        if (distance < minDistance) {
          minDistance = distance;
          closest = candidate;
        }
      }
    }
    return Optional.ofNullable(closest);
  }

  /** Returns the Levenshtein distance. */
  private static int computeEditDistance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int substitutionCost = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(substitutionCost, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
