/**
 * Problem transformations: clustering, chain fusion and recomputation. Start with {@link
 * io.github.spanwright.heuristics.transform.Transformations}.
 */
@NullMarked
package io.github.spanwright.heuristics.transform;

import org.jspecify.annotations.NullMarked;
