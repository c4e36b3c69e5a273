/** The graph figure and load figure of a streaming mapping. Start with {@code MappingFigures}. */
@NullMarked
package io.github.spanwright.benchmarks.report.mapping;

import org.jspecify.annotations.NullMarked;
