/**
 * Fixed-size figures that are laid out in Java and rendered in the browser by Apache ECharts. Start
 * with {@code ChartBuilder}, which all chart types use.
 */
@NullMarked
package io.github.spanwright.benchmarks.report.figure;

import org.jspecify.annotations.NullMarked;
