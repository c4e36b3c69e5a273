/**
 * The record of a planned, simulated or real run, and its metrics. Start with {@link Run} and
 * {@link Metrics}.
 */
@NullMarked
package io.github.spanwright.core.metrics;

import org.jspecify.annotations.NullMarked;
