/**
 * Resumable experiments over datasets, platforms, scenarios, seeds and heuristics. Start with
 * {@link SweepRun}.
 */
@NullMarked
package io.github.spanwright.benchmarks.sweep;

import org.jspecify.annotations.NullMarked;
