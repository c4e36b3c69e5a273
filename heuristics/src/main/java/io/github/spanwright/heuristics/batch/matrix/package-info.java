/** Candidate indexes for matrices of run times. Start with {@link EtcTournamentIndex}. */
@NullMarked
package io.github.spanwright.heuristics.batch.matrix;

import org.jspecify.annotations.NullMarked;
