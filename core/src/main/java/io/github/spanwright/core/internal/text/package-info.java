/** Parsing of units, and suggestions for mistyped names. */
@NullMarked
package io.github.spanwright.core.internal.text;

import org.jspecify.annotations.NullMarked;
