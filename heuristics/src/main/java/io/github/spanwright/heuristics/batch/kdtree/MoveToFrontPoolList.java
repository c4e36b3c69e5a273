package io.github.spanwright.heuristics.batch.kdtree;

import java.util.stream.IntStream;

/** The order in which a pruner tests pools: those that most recently pruned come first. */
final class MoveToFrontPoolList {
  private final int[] poolIndexes;

  MoveToFrontPoolList(int poolCount) {
    poolIndexes = IntStream.range(0, poolCount).toArray();
  }

  int getPoolIndex(int position) {
    return poolIndexes[position];
  }

  void moveToFront(int position) {
    int poolIndex = poolIndexes[position];
    for (int i = position; i > 0; i--) {
      poolIndexes[i] = poolIndexes[i - 1];
    }
    poolIndexes[0] = poolIndex;
  }
}
