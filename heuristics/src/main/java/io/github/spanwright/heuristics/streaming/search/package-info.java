/** Local search and branch and bound over mappings. Start with {@link Incumbent}. */
@NullMarked
package io.github.spanwright.heuristics.streaming.search;

import org.jspecify.annotations.NullMarked;
