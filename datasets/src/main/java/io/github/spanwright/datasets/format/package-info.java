/**
 * Streaming readers and writers of problem, platform, schedule, mapping and scenario files. Start
 * with {@link ProblemFile} or {@link InputFormats}.
 */
@NullMarked
package io.github.spanwright.datasets.format;

import org.jspecify.annotations.NullMarked;
