/**
 * Feasibility checks used to compute the upper bound on the frame rate. Start with {@link
 * LocalFeasibilityCheck}.
 */
@NullMarked
package io.github.spanwright.heuristics.streaming.bound;

import org.jspecify.annotations.NullMarked;
