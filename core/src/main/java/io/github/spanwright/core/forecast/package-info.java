/** Forecasts of time series, transfer times and the best server. Start with {@link Forecaster}. */
@NullMarked
package io.github.spanwright.core.forecast;

import org.jspecify.annotations.NullMarked;
