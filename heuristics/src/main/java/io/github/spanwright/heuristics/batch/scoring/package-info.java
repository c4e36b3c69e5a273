/**
 * The scoring of tasks and the selection of a round's winner. Start with {@link CandidateIndex}.
 */
@NullMarked
package io.github.spanwright.heuristics.batch.scoring;

import org.jspecify.annotations.NullMarked;
