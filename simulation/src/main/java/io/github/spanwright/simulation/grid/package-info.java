/**
 * The interfaces between a policy and a simulated grid. Start with {@link
 * io.github.spanwright.simulation.grid.Policy}.
 */
@NullMarked
package io.github.spanwright.simulation.grid;

import org.jspecify.annotations.NullMarked;
