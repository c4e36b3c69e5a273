package io.github.spanwright.core.forecast;

/**
 * A sliding median that also evaluates a narrower and a wider window, and moves its width by one
 * toward the window that best forecast the latest value.
 */
final class AdaptiveMedian {
  private final SampleRingBuffer history;
  private final int minWidth;
  private final int maxWidth;
  private final int probeStep;
  private final SortedWindow narrower;
  private final SortedWindow current;
  private final SortedWindow wider;
  private int width;

  AdaptiveMedian(
      SampleRingBuffer history, int initialWidth, int minWidth, int maxWidth, int probeStep) {
    this.history = history;
    this.minWidth = minWidth;
    this.maxWidth = maxWidth;
    this.probeStep = probeStep;
    width = initialWidth;
    narrower = new SortedWindow(history, maxWidth);
    current = new SortedWindow(history, maxWidth);
    wider = new SortedWindow(history, maxWidth + probeStep);
  }

  /** Incorporates the latest value of the history, and returns the forecast of the next. */
  double updateAndForecast() {
    if (history.getCount() > maxWidth) {
      double narrowerError = computeError(narrower);
      double widerError = computeError(wider);
      if (Math.min(narrowerError, widerError) < computeError(current)) {
        width =
            narrowerError <= widerError
                ? Math.max(minWidth, width - 1)
                : Math.min(maxWidth, width + 1);
      }
    }
    narrower.advanceWindow(width - probeStep);
    current.advanceWindow(width);
    wider.advanceWindow(width + probeStep);
    return current.computeMedian();
  }

  private double computeError(SortedWindow window) {
    return Math.abs(window.computeMedian() - history.getLagged(0));
  }
}
