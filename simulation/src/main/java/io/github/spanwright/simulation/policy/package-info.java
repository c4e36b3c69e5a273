/**
 * The built-in policies: schedule replay, replanning and dynamic dispatch. Start with {@link
 * io.github.spanwright.simulation.policy.Policies}.
 */
@NullMarked
package io.github.spanwright.simulation.policy;

import org.jspecify.annotations.NullMarked;
