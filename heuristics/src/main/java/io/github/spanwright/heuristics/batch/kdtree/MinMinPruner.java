package io.github.spanwright.heuristics.batch.kdtree;

import io.github.spanwright.core.chart.GanttChart;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.heuristics.batch.scoring.ReadyTimeTerms;

/**
 * Prunes subtrees for Min-Min: a task can reach {@code priority} only if it completes by {@code
 * -priority} microseconds on some pool.
 */
final class MinMinPruner extends SubtreePruner {
  MinMinPruner(GanttChart chart, ReadyTimeTerms terms) {
    super(chart, terms);
  }

  @Override
  boolean narrowWorkRange(KdTreeNode node, int poolIndex, long priority) {
    if (priority <= -Micros.NEVER) {
      return true;
    }
    long startMicros = computeStart(poolIndex, node.minDelays);
    return endsBy(poolIndex, startMicros, minWork, -priority)
        && retainWork(-priority - startMicros, -microsPerWork[poolIndex]);
  }

  @Override
  int selectLikelyBest(int first, int last) {
    return first;
  }
}
