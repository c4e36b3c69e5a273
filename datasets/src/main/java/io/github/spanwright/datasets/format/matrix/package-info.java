/**
 * Readers and a builder for expected time to compute (ETC) matrices. Start with {@link
 * MatrixTableReader}.
 */
@NullMarked
package io.github.spanwright.datasets.format.matrix;

import org.jspecify.annotations.NullMarked;
