/** Reproduces published experiments in simulation. Start with {@link Experiments}. */
@NullMarked
package io.github.spanwright.benchmarks.experiment;

import org.jspecify.annotations.NullMarked;
