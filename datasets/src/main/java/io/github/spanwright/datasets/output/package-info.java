/** Atomic output of a directory. */
@NullMarked
package io.github.spanwright.datasets.output;

import org.jspecify.annotations.NullMarked;
