/**
 * Workflows, platforms and cost models. Start with {@link io.github.spanwright.core.model.Problem},
 * which combines the three.
 */
@NullMarked
package io.github.spanwright.core.model;

import org.jspecify.annotations.NullMarked;
