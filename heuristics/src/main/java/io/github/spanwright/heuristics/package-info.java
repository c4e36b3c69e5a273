/**
 * Lookup of heuristics by name. Start with {@link Heuristics}; implement {@link HeuristicProvider}
 * to add one.
 */
@NullMarked
package io.github.spanwright.heuristics;

import org.jspecify.annotations.NullMarked;
