/**
 * Reads and writes task graphs in the Graphviz DOT language. Start with {@link DotReader} and
 * {@link DotWriter}.
 */
@NullMarked
package io.github.spanwright.datasets.format.dot;

import org.jspecify.annotations.NullMarked;
