/** Tabulates the resource requirements of data plans. Start with {@link CapacityTable}. */
@NullMarked
package io.github.spanwright.benchmarks.capacity;

import org.jspecify.annotations.NullMarked;
