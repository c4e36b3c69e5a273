/** Schedules, schedulers and validation. Start with {@link Scheduler} and {@link Schedule}. */
@NullMarked
package io.github.spanwright.core.schedule;

import org.jspecify.annotations.NullMarked;
