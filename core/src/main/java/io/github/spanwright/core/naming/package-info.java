/**
 * Selection of implementations by name. Start with {@link
 * io.github.spanwright.core.naming.Registry}.
 */
@NullMarked
package io.github.spanwright.core.naming;

import org.jspecify.annotations.NullMarked;
