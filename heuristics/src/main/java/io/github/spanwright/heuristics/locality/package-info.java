/**
 * Schedulers that assign tasks that share files to the same site. Start with {@link Locality};
 * {@link ThresholdPlan} is a published baseline.
 */
@NullMarked
package io.github.spanwright.heuristics.locality;

import org.jspecify.annotations.NullMarked;
