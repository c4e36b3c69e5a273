/** The discrete-event engine; not part of the public API. Start with {@link SimulationEngine}. */
@NullMarked
package io.github.spanwright.simulation.engine;

import org.jspecify.annotations.NullMarked;
