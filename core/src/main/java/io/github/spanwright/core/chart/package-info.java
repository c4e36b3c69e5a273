/**
 * The partial schedule on which heuristics evaluate and commit placements. Start with {@link
 * GanttChart}.
 */
@NullMarked
package io.github.spanwright.core.chart;

import org.jspecify.annotations.NullMarked;
