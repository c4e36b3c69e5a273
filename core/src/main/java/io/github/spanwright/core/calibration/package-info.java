/** Fits work, speeds and bandwidths to measurements. Start with {@link Calibration}. */
@NullMarked
package io.github.spanwright.core.calibration;

import org.jspecify.annotations.NullMarked;
