/**
 * Local search for independent tasks on unrelated hosts, guided by the dual of the linear
 * relaxation. Start with {@link EtcAssignmentSearch}.
 */
@NullMarked
package io.github.spanwright.heuristics.search.matrix;

import org.jspecify.annotations.NullMarked;
