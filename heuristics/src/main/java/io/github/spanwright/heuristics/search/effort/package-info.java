/** The step, time and thread budgets of searches. Start with {@link Effort}. */
@NullMarked
package io.github.spanwright.heuristics.search.effort;

import org.jspecify.annotations.NullMarked;
