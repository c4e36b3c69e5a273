/** Cuts and capacities that the lower bounds of both modules use. Start with {@link ChannelCut}. */
@NullMarked
package io.github.spanwright.core.internal.bound;

import org.jspecify.annotations.NullMarked;
