/** Mappers for workflows that run once per frame, and an upper bound on their frame rate. */
@NullMarked
package io.github.spanwright.heuristics.streaming;

import org.jspecify.annotations.NullMarked;
