/** Tabulates forecasts of time series. Start with {@link SeriesForecast}. */
@NullMarked
package io.github.spanwright.benchmarks.forecast;

import org.jspecify.annotations.NullMarked;
