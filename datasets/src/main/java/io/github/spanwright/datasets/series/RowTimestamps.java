package io.github.spanwright.datasets.series;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.text.ParsedTimestamp;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The timestamps of a file's rows, which may be in ascending, descending or arbitrary order. */
final class RowTimestamps {
  private final DoubleArrayList dayFirstTimes = new DoubleArrayList();
  private final DoubleArrayList monthFirstTimes = new DoubleArrayList();
  private boolean allHaveDates = true;

  void addTimestamp(ParsedTimestamp timestamp) {
    dayFirstTimes.add(timestamp.dayFirstSeconds());
    monthFirstTimes.add(timestamp.monthFirstSeconds());
    allHaveDates &= timestamp.hasDate();
  }

  /** Returns {@code values} in chronological order, or unchanged if the rows have no timestamps. */
  double[] sortChronologically(double[] values, Consumer<String> notices) {
    List<double[]> interpretations =
        Stream.of(dayFirstTimes.toDoubleArray(), monthFirstTimes.toDoubleArray())
            .filter(times -> Arrays.stream(times).noneMatch(Double::isNaN))
            .toList();
    if (interpretations.isEmpty()) {
      throw new BadInputException(
          "some dates have the day first and some the month; write them as 2024-01-31");
    }
    if (interpretations.stream().anyMatch(times -> countChanges(times, -1) == 0)) {
      return values;
    }
    if (interpretations.stream().anyMatch(this::isReversed)) {
      notices.accept("the newest row comes first; read the rows from the bottom");
      return IntStream.range(0, values.length)
          .mapToDouble(rowIndex -> values[values.length - 1 - rowIndex])
          .toArray();
    }
    if (!allHaveDates) {
      return values;
    }
    int[] order = computeSortOrder(interpretations.get(0));
    if (!Arrays.equals(order, computeSortOrder(interpretations.get(interpretations.size() - 1)))) {
      throw new BadInputException(
          "the rows are out of order, and their dates may have the day or the month first;"
              + " write them as 2024-01-31");
    }
    notices.accept("the rows are out of order; sorted them by time");
    return Arrays.stream(order).mapToDouble(rowIndex -> values[rowIndex]).toArray();
  }

  /**
   * Returns whether the times descend. Times without a date wrap around at midnight, so they count
   * as descending if decreases outnumber increases.
   */
  private boolean isReversed(double[] times) {
    return allHaveDates
        ? countChanges(times, 1) == 0
        : countChanges(times, -1) > countChanges(times, 1);
  }

  /**
   * Returns the number of increases ({@code sign} 1) or decreases ({@code sign} -1) between
   * consecutive times.
   */
  static long countChanges(double[] times, int sign) {
    return IntStream.range(1, times.length)
        .filter(rowIndex -> sign * (times[rowIndex] - times[rowIndex - 1]) > 0)
        .count();
  }

  private static int[] computeSortOrder(double[] times) {
    int[] order = IntStream.range(0, times.length).toArray();
    DoubleArrays.radixSortIndirect(order, times, true);
    return order;
  }
}
