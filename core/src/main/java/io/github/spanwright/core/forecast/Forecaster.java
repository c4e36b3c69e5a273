package io.github.spanwright.core.forecast;

import io.github.spanwright.core.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Forecasts the next value of a series, based on the Network Weather Service (Wolski, 1998).
 *
 * <pre>{@code
 * Forecaster load = Forecaster.leastAbsoluteError();
 * measurements.forEach(load::update);
 * Forecast forecast = load.forecast();
 * }</pre>
 *
 * <p>Each update runs 18 forecasting methods. Each of 16 selectors selects the method with the
 * minimum absolute or squared error over the entire history or the last 1, 5, 10, 20, 30, 50 or 100
 * values. The forecast uses the selector with the minimum cumulative error. Ties are broken by
 * lowest index. An update scores the existing forecasts against the new value, then recomputes
 * them.
 *
 * <p>An update takes constant time and does not allocate; an instance uses about 80 kB. Values must
 * be in [-1e100, 1e100] and are assumed to be evenly spaced in time. This class is not thread-safe.
 */
public final class Forecaster {
  /** The square of a magnitude between these limits neither overflows nor underflows. */
  static final double MIN_MAGNITUDE = 1e-120;

  private static final double MAX_MAGNITUDE = 1e100;
  private static final int[] WINDOW_SIZES = {
    MinErrorSelector.ALL_HISTORY, 1, 5, 10, 20, 30, 50, 100
  };
  private static final int METHOD_COUNT = PredictorEnsemble.METHOD_NAMES.size();

  private final PredictorEnsemble ensemble = new PredictorEnsemble();

  /** The selectors by squared error, followed by those by absolute error. */
  private final MinErrorSelector[] selectors = new MinErrorSelector[2 * WINDOW_SIZES.length];

  private final MinErrorSelector metaSelector =
      new MinErrorSelector(selectors.length, MinErrorSelector.ALL_HISTORY);
  private final double[] squaredErrors = new double[METHOD_COUNT];
  private final double[] absoluteErrors = new double[METHOD_COUNT];
  private final double[] selectorErrors = new double[selectors.length];
  private final double[] metaErrors;
  private double absoluteErrorSum;
  private double squaredErrorSum;

  private Forecaster(boolean minimizesSquaredError) {
    Arrays.setAll(
        selectors, i -> new MinErrorSelector(METHOD_COUNT, WINDOW_SIZES[i % WINDOW_SIZES.length]));
    metaErrors = minimizesSquaredError ? squaredErrors : absoluteErrors;
  }

  /** {@return a forecaster that tracks the median and is robust to spikes} */
  public static Forecaster leastAbsoluteError() {
    return new Forecaster(false);
  }

  /** {@return a forecaster that tracks the mean, which suits additive values such as run times} */
  public static Forecaster leastSquaredError() {
    return new Forecaster(true);
  }

  /**
   * Adds the next measurement.
   *
   * @param value the measurement
   * @throws BadInputException if its magnitude exceeds 1e100; the state is then unchanged
   */
  public void update(double value) {
    if (!(Math.abs(value) <= MAX_MAGNITUDE)) {
      throw new BadInputException("a measurement must be from -1e100 to 1e100, not " + value);
    }
    if (count() > 0) {
      scoreForecasts(value);
    }
    ensemble.update(value);
  }

  private void scoreForecasts(double value) {
    for (int methodIndex = 0; methodIndex < METHOD_COUNT; methodIndex++) {
      double error = ensemble.forecasts[methodIndex] - value;
      absoluteErrors[methodIndex] = Math.abs(error);
      squaredErrors[methodIndex] = error * error;
    }
    absoluteErrorSum += absoluteErrors[getSelectedMethodIndex()];
    squaredErrorSum += squaredErrors[getSelectedMethodIndex()];
    for (int i = 0; i < selectors.length; i++) {
      selectorErrors[i] = metaErrors[selectors[i].getBestIndex()];
      selectors[i].addErrors(i < WINDOW_SIZES.length ? squaredErrors : absoluteErrors);
    }
    metaSelector.addErrors(selectorErrors);
  }

  private int getSelectedMethodIndex() {
    return selectors[metaSelector.getBestIndex()].getBestIndex();
  }

  /** {@return the number of measurements} */
  public long count() {
    return ensemble.getSampleCount();
  }

  /**
   * {@return the value of {@link #forecast()} without allocating}
   *
   * @throws IllegalStateException before the first measurement
   */
  public double next() {
    requireMeasurement();
    return ensemble.forecasts[getSelectedMethodIndex()];
  }

  /**
   * {@return the forecast of the next value, with the errors of all previous forecasts}
   *
   * @throws IllegalStateException before the first measurement
   */
  public Forecast forecast() {
    return createForecast(getSelectedMethodIndex(), absoluteErrorSum, squaredErrorSum);
  }

  /** {@return the forecast and the errors of each individual method} */
  public List<Forecast> listMethodForecasts() {
    return IntStream.range(0, METHOD_COUNT)
        .mapToObj(
            i ->
                createForecast(
                    i, selectors[WINDOW_SIZES.length].getErrorSum(i), selectors[0].getErrorSum(i)))
        .toList();
  }

  private Forecast createForecast(
      int methodIndex, double totalAbsoluteError, double totalSquaredError) {
    requireMeasurement();
    long scoredCount = count() - 1;
    return new Forecast(
        ensemble.forecasts[methodIndex],
        PredictorEnsemble.METHOD_NAMES.get(methodIndex),
        totalAbsoluteError / scoredCount,
        Math.sqrt(totalSquaredError / scoredCount));
  }

  private void requireMeasurement() {
    if (count() == 0) {
      throw new IllegalStateException("there is no forecast before the first measurement");
    }
  }
}
