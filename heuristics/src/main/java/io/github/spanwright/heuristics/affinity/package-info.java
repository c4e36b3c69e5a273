/**
 * Published heuristics for tasks that share files. Start with {@link StorageAffinity} and {@link
 * SortedListScheduler}.
 */
@NullMarked
package io.github.spanwright.heuristics.affinity;

import org.jspecify.annotations.NullMarked;
