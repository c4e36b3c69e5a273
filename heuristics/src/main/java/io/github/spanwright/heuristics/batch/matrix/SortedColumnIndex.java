package io.github.spanwright.heuristics.batch.matrix;

import io.github.spanwright.core.chart.GanttChart;
import io.github.spanwright.core.chart.HostTimelines;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.heuristics.batch.scoring.BestCandidate;
import io.github.spanwright.heuristics.batch.scoring.CandidateIndex;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Exact Min-Min on an {@link EtcTaskSet}. The task that ends first on a pool is its shortest
 * remaining one, so each column is sorted once and a round inspects only the heads.
 */
public final class SortedColumnIndex implements CandidateIndex {
  private static final long MAX_CELL_COUNT = 1 << 28;

  private final HostTimelines hosts;
  private final Platform platform;
  private final EtcTaskSet matrix;
  private final int[][] sortedRowsByPool;
  private final int[] headByPool;
  private final long[] headRunMicros;
  private final BitSet scheduledRows = new BitSet();
  private int firstUnscheduledRow;

  public SortedColumnIndex(GanttChart chart, EtcTaskSet matrix) {
    this.matrix = matrix;
    hosts = chart.hosts();
    platform = chart.problem().platform();
    sortedRowsByPool = new int[matrix.getColumnCount()][];
    headByPool = new int[sortedRowsByPool.length];
    headRunMicros = new long[sortedRowsByPool.length];
    long[] runMicrosByRow = new long[matrix.getRowCount()];
    for (int poolIndex = 0; poolIndex < sortedRowsByPool.length; poolIndex++) {
      Progress.throwIfInterrupted();
      for (int row = 0; row < runMicrosByRow.length; row++) {
        runMicrosByRow[row] = matrix.getRunMicros(row, poolIndex);
      }
      Progress.throwIfInterrupted();
      sortedRowsByPool[poolIndex] = IntStream.range(0, runMicrosByRow.length).toArray();
      LongArrays.radixSortIndirect(sortedRowsByPool[poolIndex], runMicrosByRow, true);
      headRunMicros[poolIndex] = runMicrosByRow[sortedRowsByPool[poolIndex][0]];
    }
  }

  public static boolean supportsMatrix(EtcTaskSet matrix) {
    return (long) matrix.getRowCount() * matrix.getColumnCount() <= MAX_CELL_COUNT;
  }

  @Override
  public void admitMember(int memberIndex) {
    // Without a window, every task is a candidate from the first round.
  }

  @Override
  public void removeMember(int memberIndex) {
    scheduledRows.set(memberIndex);
    firstUnscheduledRow = scheduledRows.nextClearBit(firstUnscheduledRow);
  }

  @Override
  public void updateBestCandidate(BestCandidate bestCandidate) {
    if (firstUnscheduledRow == matrix.getRowCount()) {
      return;
    }
    int[] tasks = matrix.getTaskIndexes();
    // The fallback if no task fits any pool.
    bestCandidate.updateIfBetter(tasks[firstUnscheduledRow], -Micros.NEVER, -1);
    for (int poolIndex = 0; poolIndex < sortedRowsByPool.length; poolIndex++) {
      // A scheduled head is a lower bound for the next, so it is advanced only if its pool can win.
      if (-computeHeadCompletion(poolIndex) >= bestCandidate.getPriority()) {
        int row = advanceHead(poolIndex);
        bestCandidate.updateIfBetter(
            tasks[row], -computeHeadCompletion(poolIndex), platform.getSiteOfPool(poolIndex));
      }
    }
  }

  private long computeHeadCompletion(int poolIndex) {
    return hosts.computeCompletion(
        poolIndex, hosts.getFirstAvailableMicros(poolIndex), 0, headRunMicros[poolIndex]);
  }

  private int advanceHead(int poolIndex) {
    int[] rows = sortedRowsByPool[poolIndex];
    int position = headByPool[poolIndex];
    while (scheduledRows.get(rows[position])) {
      position++;
    }
    if (position != headByPool[poolIndex]) {
      headByPool[poolIndex] = position;
      headRunMicros[poolIndex] = matrix.getRunMicros(rows[position], poolIndex);
    }
    return rows[position];
  }
}
