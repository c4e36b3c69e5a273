/**
 * Self-contained HTML reports with tables and figures. Start with {@link
 * io.github.spanwright.benchmarks.report.HtmlReport}, the base class of all reports.
 */
@NullMarked
package io.github.spanwright.benchmarks.report;

import org.jspecify.annotations.NullMarked;
