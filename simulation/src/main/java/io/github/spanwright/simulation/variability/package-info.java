/** Actual run times, sizes, speeds and bandwidths. Start with {@link ActualCosts}. */
@NullMarked
package io.github.spanwright.simulation.variability;

import org.jspecify.annotations.NullMarked;
