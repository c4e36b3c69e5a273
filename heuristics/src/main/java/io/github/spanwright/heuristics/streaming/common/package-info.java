/**
 * The interface of mapping algorithms, and the hosts that each task may use. Start with {@link
 * MappingAlgorithm}.
 */
@NullMarked
package io.github.spanwright.heuristics.streaming.common;

import org.jspecify.annotations.NullMarked;
