package io.github.spanwright.heuristics.batch.kdtree;

import io.github.spanwright.core.chart.GanttChart;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.heuristics.batch.scoring.ReadyTimeTerms;

/** Prunes for Max-Min: a task reaches a priority only if it ends late enough on every pool. */
final class MaxMinPruner extends SubtreePruner {
  /** An inner node tests only a few pools, because a missed pruning costs less than testing all. */
  private static final int POOLS_TESTED_AT_INNER_NODE = 3;

  private final MoveToFrontPoolList poolOrder;

  MaxMinPruner(GanttChart chart, ReadyTimeTerms readyTimeTerms) {
    super(chart, readyTimeTerms);
    poolOrder = new MoveToFrontPoolList(poolCount);
  }

  /** Returns one placeholder, because the identity of the best pool is irrelevant. */
  @Override
  int listCandidatePools(int[] candidatePools) {
    return 1;
  }

  @Override
  boolean narrowWorkRange(KdTreeNode node, int unusedPoolIndex, long priority) {
    if (priority <= 0 || priority > Micros.NEVER) {
      return priority <= 0;
    }
    int testedCount = node.isLeaf() ? poolCount : Math.min(poolCount, POOLS_TESTED_AT_INNER_NODE);
    for (int i = 0; i < testedCount; i++) {
      int poolIndex = poolOrder.getPoolIndex(i);
      long startMicros = computeStart(poolIndex, node.maxDelays);
      if (endsBy(poolIndex, startMicros, maxWork, priority - 1)) {
        poolOrder.moveToFront(i);
        return false;
      }
      if (node.isLeaf() && fitsWindow(poolIndex, startMicros, maxWork)) {
        retainWork(startMicros - priority, microsPerWork[poolIndex]);
      }
    }
    return true;
  }

  @Override
  int selectLikelyBest(int firstPosition, int lastPosition) {
    return lastPosition;
  }
}
