/**
 * Describes how a simulated grid deviates from the problem's estimates. Start with {@link
 * io.github.spanwright.simulation.scenario.Scenario}.
 */
@NullMarked
package io.github.spanwright.simulation.scenario;

import org.jspecify.annotations.NullMarked;
