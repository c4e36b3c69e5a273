/** Exports problems and plans for other systems, such as DAGMan. Start with {@link Exports}. */
@NullMarked
package io.github.spanwright.datasets.export;

import org.jspecify.annotations.NullMarked;
