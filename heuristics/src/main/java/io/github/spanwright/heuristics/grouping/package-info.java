/**
 * Task grouping utilities shared by several heuristic packages. Not exported. Start with {@link
 * SignatureGrouping}.
 */
@NullMarked
package io.github.spanwright.heuristics.grouping;

import org.jspecify.annotations.NullMarked;
