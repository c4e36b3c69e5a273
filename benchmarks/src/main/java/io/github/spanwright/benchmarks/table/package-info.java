/**
 * A table model, rendered as aligned text, JSON, CSV, Markdown, LaTeX or HTML. Start with {@link
 * Table} and {@link TableFormat}.
 */
@NullMarked
package io.github.spanwright.benchmarks.table;

import org.jspecify.annotations.NullMarked;
