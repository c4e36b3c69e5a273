package io.github.spanwright.core.forecast;

/**
 * A forecast and the errors of the previous ones. Both errors are NaN until the second measurement.
 *
 * @param next the expected next value
 * @param method the method that produced it, such as {@code median[window=5]}
 * @param mae the mean absolute error, in the unit of the measurements
 * @param rmse the root mean squared error, for use as a standard deviation
 */
public record Forecast(double next, String method, double mae, double rmse) {}
