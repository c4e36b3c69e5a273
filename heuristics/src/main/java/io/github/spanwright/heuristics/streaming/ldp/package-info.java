/** Layer-oriented dynamic programming. Start with {@link Ldp}. */
@NullMarked
package io.github.spanwright.heuristics.streaming.ldp;

import org.jspecify.annotations.NullMarked;
