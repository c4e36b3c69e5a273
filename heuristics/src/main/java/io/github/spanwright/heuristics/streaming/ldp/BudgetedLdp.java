package io.github.spanwright.heuristics.streaming.ldp;

import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.heuristics.streaming.common.FeasibleHostFilter;
import io.github.spanwright.heuristics.streaming.common.MappingAlgorithm;
import java.util.List;

/**
 * Runs {@link Ldp} with all rows if that fits the effort limit (a few seconds by default),
 * otherwise with fewer rows, and then appends the row count to the mapping's name. Effort is
 * counted, not timed, so the row count is the same on any machine.
 *
 * @param baseEffort the effort limit of one attempt, excluding {@code EFFORT_PER_TASK} for each
 *     task
 */
public record BudgetedLdp(long baseEffort) implements MappingAlgorithm {
  public static final long DEFAULT_EFFORT = 300_000_000;

  /** The approximate effort of one column with all rows on 20 pools. */
  private static final long EFFORT_PER_TASK = 500;

  private static final List<Integer> CANDIDATE_ROW_COUNTS = List.of(Ldp.ALL_ROWS, 128, 16);
  private static final int MIN_ROW_COUNT = 2;

  @Override
  public Mapping map(String name, FeasibleHostFilter hostFilter, Progress progress) {
    long maxEffort =
        baseEffort + EFFORT_PER_TASK * hostFilter.getProblem().workflow().getTaskCount();
    for (int rowCount : CANDIDATE_ROW_COUNTS) {
      if (rowCount == Ldp.ALL_ROWS
          || rowCount < hostFilter.getProblem().platform().getPoolCount()) {
        try {
          return new Ldp(rowCount, maxEffort).map(formatName(name, rowCount), hostFilter, progress);
        } catch (Ldp.EffortLimitExceededException e) {
          // Retry with fewer rows. Ldp aborts early, so little effort is wasted.
        }
      }
    }
    return new Ldp(MIN_ROW_COUNT).map(formatName(name, MIN_ROW_COUNT), hostFilter, progress);
  }

  private static String formatName(String name, int rowCount) {
    return rowCount == Ldp.ALL_ROWS ? name : name + "[rows=" + rowCount + "]";
  }
}
