/**
 * The Gantt chart and utilization chart of a planned or simulated run. Start with {@code Timeline}.
 */
@NullMarked
package io.github.spanwright.benchmarks.report.timeline;

import org.jspecify.annotations.NullMarked;
