/** Branch and bound over all orders and hosts of a small problem. */
@NullMarked
package io.github.spanwright.heuristics.search.tree;

import org.jspecify.annotations.NullMarked;
