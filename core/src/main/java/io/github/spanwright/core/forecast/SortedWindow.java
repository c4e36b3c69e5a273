package io.github.spanwright.core.forecast;

/** The most recent values of a series, in ascending order. The width may change between steps. */
final class SortedWindow {
  private final SampleRingBuffer history;
  private final double[] sortedValues;
  private int size;

  SortedWindow(SampleRingBuffer history, int maxWidth) {
    this.history = history;
    sortedValues = new double[maxWidth + 1];
  }

  /** Adds the latest value, and resizes to {@code width} values or the length of the history. */
  void advanceWindow(int width) {
    if (size < width) {
      insert(history.getLagged(0));
    } else {
      replace(history.getLagged(size), history.getLagged(0));
    }
    while (size > width) {
      // Replacing the oldest value with infinity moves it to the end, where it is removed.
      replace(history.getLagged(size - 1), Double.POSITIVE_INFINITY);
      size--;
    }
    while (size < Math.min(width, history.getCount())) {
      insert(history.getLagged(size));
    }
  }

  private void insert(double value) {
    shiftAndStore(size++, value);
  }

  private void replace(double oldValue, double value) {
    int position = 0;
    while (sortedValues[position] < oldValue) {
      position++;
    }
    shiftAndStore(position, value);
  }

  /** Stores the value in order, shifting elements toward {@code freePosition}. */
  private void shiftAndStore(int freePosition, double value) {
    int position = freePosition;
    for (; position > 0 && sortedValues[position - 1] > value; position--) {
      sortedValues[position] = sortedValues[position - 1];
    }
    for (; position < size - 1 && sortedValues[position + 1] < value; position++) {
      sortedValues[position] = sortedValues[position + 1];
    }
    sortedValues[position] = value;
  }

  double computeMedian() {
    return (sortedValues[(size - 1) / 2] + sortedValues[size / 2]) / 2;
  }

  /** Returns the mean after removing {@code percent} of the values, rounded down, from each end. */
  double computeTrimmedMean(int percent) {
    int trimmedCount = size * percent / 100;
    double sum = 0;
    for (int i = trimmedCount; i < size - trimmedCount; i++) {
      sum += sortedValues[i];
    }
    return sum / (size - 2 * trimmedCount);
  }
}
