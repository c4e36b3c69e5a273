/**
 * Executes a schedule or a policy on a simulated grid. Start with {@link
 * io.github.spanwright.simulation.Simulation}.
 */
@NullMarked
package io.github.spanwright.simulation;

import org.jspecify.annotations.NullMarked;
