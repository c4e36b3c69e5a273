/** Lower bounds on the makespan from linear relaxations. Start with {@link Bounds}. */
@NullMarked
package io.github.spanwright.heuristics.bound;

import org.jspecify.annotations.NullMarked;
