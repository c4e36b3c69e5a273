/** Estimates the CPUs and bandwidth that a problem requires. Start with {@link CapacityModel}. */
@NullMarked
package io.github.spanwright.core.capacity;

import org.jspecify.annotations.NullMarked;
