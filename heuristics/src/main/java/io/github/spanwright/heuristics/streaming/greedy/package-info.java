/** Mappers that assign each task once. Start with {@link GreedyConstruction}. */
@NullMarked
package io.github.spanwright.heuristics.streaming.greedy;

import org.jspecify.annotations.NullMarked;
