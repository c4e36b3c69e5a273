/**
 * The bottleneck model of a workflow that runs once per frame. Start with {@link Mapper} and {@link
 * Mapping}.
 */
@NullMarked
package io.github.spanwright.core.streaming;

import org.jspecify.annotations.NullMarked;
