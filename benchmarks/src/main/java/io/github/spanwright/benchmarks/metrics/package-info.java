/** Tabulates the metrics of a run. Start with {@link MetricsTable}. */
@NullMarked
package io.github.spanwright.benchmarks.metrics;

import org.jspecify.annotations.NullMarked;
