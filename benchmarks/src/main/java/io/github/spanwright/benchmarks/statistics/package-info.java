/**
 * Statistical estimates and tests for summarizing experiments. Start with {@link
 * ConfidenceInterval}.
 */
@NullMarked
package io.github.spanwright.benchmarks.statistics;

import org.jspecify.annotations.NullMarked;
