/**
 * Conversion between workflows and JGraphT graphs; see {@link
 * io.github.spanwright.core.graph.TaskGraphs}.
 */
@NullMarked
package io.github.spanwright.core.graph;

import org.jspecify.annotations.NullMarked;
