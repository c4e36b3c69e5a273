package io.github.spanwright.core.forecast;

import java.util.List;

/**
 * Maintains the next forecast of each of the 18 Network Weather Service (NWS) methods, in NWS
 * order.
 */
final class PredictorEnsemble {
  static final List<String> METHOD_NAMES =
      List.of(
          "last-value",
          "running-mean",
          "smoothing[gain=0.05]",
          "smoothing[gain=0.1]",
          "smoothing[gain=0.15]",
          "smoothing[gain=0.2]",
          "smoothing[gain=0.3]",
          "smoothing[gain=0.4]",
          "smoothing[gain=0.5]",
          "smoothing[gain=0.75]",
          "median[window=31]",
          "median[window=5]",
          "mean[window=31]",
          "mean[window=5]",
          "trimmed-mean[window=31]",
          "trimmed-mean[window=51]",
          "adaptive-median[window=5-21]",
          "adaptive-median[window=21-51]");

  private static final double[] GAINS = {0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75};
  private static final int TRIMMED_PERCENT = 30;

  /** The next forecast, by method index. */
  final double[] forecasts = new double[METHOD_NAMES.size()];

  private final SampleRingBuffer history = new SampleRingBuffer();
  private final SortedWindow windowOf5 = new SortedWindow(history, 5);
  private final SortedWindow windowOf31 = new SortedWindow(history, 31);
  private final SortedWindow windowOf51 = new SortedWindow(history, 51);
  private final AdaptiveMedian shortAdaptiveMedian = new AdaptiveMedian(history, 10, 5, 21, 1);
  private final AdaptiveMedian longAdaptiveMedian = new AdaptiveMedian(history, 30, 21, 51, 5);

  void update(double value) {
    history.add(value);
    windowOf5.advanceWindow(5);
    windowOf31.advanceWindow(31);
    windowOf51.advanceWindow(51);
    int methodIndex = 0;
    forecasts[methodIndex++] = value;
    applySmoothing(methodIndex++, value, 1.0 / history.getCount());
    for (double gain : GAINS) {
      applySmoothing(methodIndex++, value, history.getCount() == 1 ? 1 : gain);
    }
    forecasts[methodIndex++] = windowOf31.computeMedian();
    forecasts[methodIndex++] = windowOf5.computeMedian();
    forecasts[methodIndex++] = windowOf31.computeTrimmedMean(0);
    forecasts[methodIndex++] = windowOf5.computeTrimmedMean(0);
    forecasts[methodIndex++] = windowOf31.computeTrimmedMean(TRIMMED_PERCENT);
    forecasts[methodIndex++] = windowOf51.computeTrimmedMean(TRIMMED_PERCENT);
    forecasts[methodIndex++] = shortAdaptiveMedian.updateAndForecast();
    forecasts[methodIndex] = longAdaptiveMedian.updateAndForecast();
  }

  private void applySmoothing(int methodIndex, double value, double gain) {
    double smoothedValue = forecasts[methodIndex] + gain * (value - forecasts[methodIndex]);
    // Flush to zero: a run of zeros would otherwise reach subnormal numbers, which are very slow.
    forecasts[methodIndex] = Math.abs(smoothedValue) < Forecaster.MIN_MAGNITUDE ? 0 : smoothedValue;
  }

  long getSampleCount() {
    return history.getCount();
  }
}
