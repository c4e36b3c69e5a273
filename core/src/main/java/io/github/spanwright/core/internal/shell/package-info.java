/** Shell text that transformations and exports share. */
@NullMarked
package io.github.spanwright.core.internal.shell;

import org.jspecify.annotations.NullMarked;
