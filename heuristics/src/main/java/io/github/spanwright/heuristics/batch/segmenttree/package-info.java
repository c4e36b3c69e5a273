/** The Min-Min index for large groups of tasks. Start with {@link MinMinSegmentTreeIndex}. */
@NullMarked
package io.github.spanwright.heuristics.batch.segmenttree;

import org.jspecify.annotations.NullMarked;
