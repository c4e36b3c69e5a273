/**
 * Scheduling under variable run times and transfer times. Start with {@link StochasticScheduler}.
 */
@NullMarked
package io.github.spanwright.core.stochastic;

import org.jspecify.annotations.NullMarked;
