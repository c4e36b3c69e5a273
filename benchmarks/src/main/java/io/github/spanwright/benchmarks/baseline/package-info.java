/**
 * Reference implementations, the baselines for the speed of the heuristics. Start with {@link
 * ReferenceBatchScheduler}.
 */
@NullMarked
package io.github.spanwright.benchmarks.baseline;

import org.jspecify.annotations.NullMarked;
