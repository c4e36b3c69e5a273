/**
 * Reads and writes text, JSON and tables, with error messages that include the location. Start with
 * {@link InputFile}.
 */
@NullMarked
package io.github.spanwright.datasets.text;

import org.jspecify.annotations.NullMarked;
