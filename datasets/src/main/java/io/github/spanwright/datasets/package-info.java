/**
 * Loads problems, platforms and scenarios from built-in names or files. Start with {@link
 * io.github.spanwright.datasets.Datasets}.
 */
@NullMarked
package io.github.spanwright.datasets;

import org.jspecify.annotations.NullMarked;
