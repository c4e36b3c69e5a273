/** Primitive collections that the modules share. */
@NullMarked
package io.github.spanwright.core.internal.collect;

import org.jspecify.annotations.NullMarked;
