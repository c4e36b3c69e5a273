/**
 * The JMH benchmarks of heuristics, mappers, readers and the reference implementation. Start with
 * {@link HeuristicBenchmark}.
 */
@NullMarked
package io.github.spanwright.benchmarks.jmh;

import org.jspecify.annotations.NullMarked;
