/**
 * The statistics of a sweep's results, as records and as tables. Start with {@link SweepSummary}.
 */
@NullMarked
package io.github.spanwright.benchmarks.sweep.summary;

import org.jspecify.annotations.NullMarked;
