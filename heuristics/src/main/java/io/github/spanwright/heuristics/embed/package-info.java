/** Runs the heuristics on the caller's own task and host types. Start with {@link Planner}. */
@NullMarked
package io.github.spanwright.heuristics.embed;

import org.jspecify.annotations.NullMarked;
