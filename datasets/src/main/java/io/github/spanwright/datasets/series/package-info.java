/**
 * Reads a column of measurements from spreadsheet and monitoring exports. Start with {@link
 * Series}.
 */
@NullMarked
package io.github.spanwright.datasets.series;

import org.jspecify.annotations.NullMarked;
