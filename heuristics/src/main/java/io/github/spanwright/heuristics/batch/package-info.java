/**
 * Heuristics that schedule tasks level by level, without insertion. Start with {@link
 * BatchScheduler}.
 */
@NullMarked
package io.github.spanwright.heuristics.batch;

import org.jspecify.annotations.NullMarked;
