/** Flows that share channels by max-min fairness. Start with {@link FlowNetwork}. */
@NullMarked
package io.github.spanwright.simulation.network;

import org.jspecify.annotations.NullMarked;
