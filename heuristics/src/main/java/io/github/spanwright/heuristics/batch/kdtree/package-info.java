/** Branch and bound over a k-d tree of task groups. Start with {@link BranchAndBoundIndex}. */
@NullMarked
package io.github.spanwright.heuristics.batch.kdtree;

import org.jspecify.annotations.NullMarked;
