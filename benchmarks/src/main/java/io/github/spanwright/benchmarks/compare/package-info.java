/**
 * Runs heuristics on problems, validates their schedules and ranks them. Start with {@link
 * Comparison}.
 */
@NullMarked
package io.github.spanwright.benchmarks.compare;

import org.jspecify.annotations.NullMarked;
