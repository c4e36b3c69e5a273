/** Lower bounds on the makespan that need no solver. Start with {@link LowerBound}. */
@NullMarked
package io.github.spanwright.core.bound;

import org.jspecify.annotations.NullMarked;
