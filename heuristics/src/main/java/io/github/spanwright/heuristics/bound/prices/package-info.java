/**
 * Computes the dual variables of host and link capacities, for lower bounds and searches. Start
 * with {@link SmoothedDualSolver}.
 */
@NullMarked
package io.github.spanwright.heuristics.bound.prices;

import org.jspecify.annotations.NullMarked;
