/** The exception that every module throws for invalid input. */
@NullMarked
package io.github.spanwright.core;

import org.jspecify.annotations.NullMarked;
