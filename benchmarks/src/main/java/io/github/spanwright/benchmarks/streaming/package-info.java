/**
 * Runs mappers on streaming problems, validates their mappings and ranks them. Start with {@link
 * MapperComparison}.
 */
@NullMarked
package io.github.spanwright.benchmarks.streaming;

import org.jspecify.annotations.NullMarked;
