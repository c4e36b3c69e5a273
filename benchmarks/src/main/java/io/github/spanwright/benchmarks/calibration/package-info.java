/** Tabulates calibration results. Start with {@link CalibrationTable}. */
@NullMarked
package io.github.spanwright.benchmarks.calibration;

import org.jspecify.annotations.NullMarked;
