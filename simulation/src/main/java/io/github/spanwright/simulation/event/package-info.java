/** The simulation clock and seeded random streams. Start with {@link EventScheduler}. */
@NullMarked
package io.github.spanwright.simulation.event;

import org.jspecify.annotations.NullMarked;
