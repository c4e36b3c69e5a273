/** Executes a schedule on a simulated grid. Start with {@link ScheduleExecutor}. */
@NullMarked
package io.github.spanwright.simulation.policy.execution;

import org.jspecify.annotations.NullMarked;
