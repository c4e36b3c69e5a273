/**
 * The timing rules and resource timelines of the schedule state. Start with {@link
 * ResourceTimeline} and {@link TimingRules}.
 */
@NullMarked
package io.github.spanwright.core.internal.timeline;

import org.jspecify.annotations.NullMarked;
