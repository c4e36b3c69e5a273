/** The search-based schedulers {@code best} and {@code exact}. Start with {@link Best}. */
@NullMarked
package io.github.spanwright.heuristics.search;

import org.jspecify.annotations.NullMarked;
