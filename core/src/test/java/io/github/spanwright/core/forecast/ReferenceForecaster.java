package io.github.spanwright.core.forecast;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A reference implementation of the Network Weather Service that recomputes every step. */
final class ReferenceForecaster {
  private static final int[] WINDOWS = {Integer.MAX_VALUE, 1, 5, 10, 20, 30, 50, 100};
  private static final double[] GAINS = {0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75};

  private final double[] values;

  /** The forecasts, indexed by position in the series and then by method. */
  private final double[][] methodForecasts;

  private final double[][] selectorForecasts;

  ReferenceForecaster(double[] values) {
    this.values = values;
    methodForecasts = new double[values.length][18];
    selectorForecasts = new double[values.length][16];
    for (int i = 1; i < values.length; i++) {
      int position = i;
      Arrays.setAll(
          methodForecasts[position], methodIndex -> forecastByMethod(methodIndex, position));
      Arrays.setAll(
          selectorForecasts[position],
          selectorIndex ->
              selectForecast(
                  methodForecasts,
                  position,
                  WINDOWS[selectorIndex % 8],
                  selectorIndex < 8 ? 2 : 1));
    }
  }

  double forecastByMethod(int methodIndex, int position) {
    return switch (methodIndex) {
      case 0 -> values[position - 1];
      case 1 -> computeTrimmedMean(position, position, 0);
      case 10 -> computeMedian(position, 31);
      case 11 -> computeMedian(position, 5);
      case 12 -> computeTrimmedMean(position, 31, 0);
      case 13 -> computeTrimmedMean(position, 5, 0);
      case 14 -> computeTrimmedMean(position, 31, 3);
      case 15 -> computeTrimmedMean(position, 51, 3);
      case 16 -> computeAdaptiveMedian(position, 10, 5, 21, 1);
      case 17 -> computeAdaptiveMedian(position, 30, 21, 51, 5);
      default ->
          Arrays.stream(values, 0, position)
              .reduce((mean, value) -> mean + GAINS[methodIndex - 2] * (value - mean))
              .orElseThrow();
    };
  }

  /** Returns the forecast for {@code position} that minimizes errors raised to {@code power}. */
  double computeForecast(int position, int power) {
    return selectForecast(selectorForecasts, position, Integer.MAX_VALUE, power);
  }

  private double selectForecast(double[][] candidates, int position, int windowSize, int power) {
    IntToDoubleFunction errorFunction =
        candidateIndex ->
            IntStream.range(Math.max(1, position - windowSize), position)
                .mapToDouble(
                    i -> Math.pow(Math.abs(candidates[i][candidateIndex] - values[i]), power))
                .reduce(0, Double::sum);
    double[] errors =
        IntStream.range(0, candidates[position].length).mapToDouble(errorFunction).toArray();
    int bestIndex = 0;
    for (int candidateIndex = 1; candidateIndex < errors.length; candidateIndex++) {
      bestIndex = errors[candidateIndex] < errors[bestIndex] ? candidateIndex : bestIndex;
    }
    return candidates[position][bestIndex];
  }

  private double computeAdaptiveMedian(
      int position, int initialWidth, int minWidth, int maxWidth, int widthDelta) {
    int width = initialWidth;
    for (int i = maxWidth; i < position; i++) {
      double currentError = Math.abs(computeMedian(i, width) - values[i]);
      double narrowerError = Math.abs(computeMedian(i, width - widthDelta) - values[i]);
      double widerError = Math.abs(computeMedian(i, width + widthDelta) - values[i]);
      if (narrowerError < currentError && narrowerError <= widerError) {
        width = Math.max(minWidth, width - 1);
      } else if (widerError < currentError) {
        width = Math.min(maxWidth, width + 1);
      }
    }
    return computeMedian(position, width);
  }

  private double[] sortWindow(int position, int windowSize) {
    double[] sortedValues =
        Arrays.copyOfRange(values, Math.max(0, position - windowSize), position);
    Arrays.sort(sortedValues);
    return sortedValues;
  }

  private double computeMedian(int position, int windowSize) {
    double[] sortedValues = sortWindow(position, windowSize);
    int middleIndex = sortedValues.length / 2;
    return sortedValues.length % 2 == 1
        ? sortedValues[middleIndex]
        : (sortedValues[middleIndex - 1] + sortedValues[middleIndex]) / 2;
  }

  private double computeTrimmedMean(int position, int windowSize, int trimmedTenths) {
    double[] sortedValues = sortWindow(position, windowSize);
    int trimmedCount = sortedValues.length * trimmedTenths / 10;
    return Arrays.stream(sortedValues, trimmedCount, sortedValues.length - trimmedCount)
        .average()
        .orElseThrow();
  }
}
