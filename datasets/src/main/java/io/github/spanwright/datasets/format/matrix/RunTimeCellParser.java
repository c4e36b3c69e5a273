package io.github.spanwright.datasets.format.matrix;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.text.ErrorExcerpt;
import io.github.spanwright.datasets.text.NumberStyle;
import java.util.Locale;
import java.util.Set;

/** Parses a matrix cell: a run time in seconds, or a marker for an ineligible machine. */
final class RunTimeCellParser {
  private static final Set<String> INELIGIBLE_MARKERS =
      Set.of("", "inf", "+inf", "infinity", "\u221e", "-", "\u2013", "na", "n/a");

  private RunTimeCellParser() {}

  /** Returns whether the cell is neither a number nor a marker for an ineligible machine. */
  static boolean isText(String cell) {
    return !isIneligibleMarker(cell) && !NumberStyle.isNumber(cell);
  }

  /** Returns the run time in seconds, or infinity for an ineligible machine. */
  static double parseSeconds(String cell, NumberStyle numberStyle) {
    if (isIneligibleMarker(cell)) {
      return Double.POSITIVE_INFINITY;
    }
    double seconds = numberStyle.parse(cell);
    if (seconds < 0) {
      throw new BadInputException(
          "the run time "
              + ErrorExcerpt.of(cell)
              + " is negative; write inf where a task cannot run");
    }
    return seconds;
  }

  private static boolean isIneligibleMarker(String cell) {
    return (cell.isEmpty() || !Character.isDigit(cell.charAt(0)))
        && INELIGIBLE_MARKERS.contains(cell.toLowerCase(Locale.ROOT));
  }
}
