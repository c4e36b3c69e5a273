package io.github.spanwright.core.internal.collect;

import java.util.Arrays;

/**
 * A fixed-size array of {@code long} keys with the minimum in O(1), and updates and searches in
 * O(log n). Ties go to the lowest index.
 */
public final class MinTournamentTree {
  private final int leafCount;

  /** Node 1 is the root, node i has the children 2i and 2i + 1, and the leaves hold the keys. */
  private final long[] minKeys;

  /** Creates {@code size} keys, at least one, that all equal {@code initialKey}. */
  public MinTournamentTree(int size, long initialKey) {
    leafCount = Integer.highestOneBit(2 * size - 1);
    minKeys = new long[2 * leafCount];
    Arrays.fill(minKeys, Long.MAX_VALUE);
    Arrays.fill(minKeys, leafCount, leafCount + size, initialKey);
    for (int node = leafCount - 1; node > 0; node--) {
      minKeys[node] = Math.min(minKeys[2 * node], minKeys[2 * node + 1]);
    }
  }

  public long getKey(int index) {
    return minKeys[leafCount + index];
  }

  public void setKey(int index, long key) {
    minKeys[leafCount + index] = key;
    for (int node = (leafCount + index) / 2; node > 0; node /= 2) {
      minKeys[node] = Math.min(minKeys[2 * node], minKeys[2 * node + 1]);
    }
  }

  public long getMinKey() {
    return minKeys[1];
  }

  /** Returns the second smallest key, or {@code Long.MAX_VALUE} if there is only one key. */
  public long findSecondMinKey() {
    long secondMinKey = Long.MAX_VALUE;
    for (int node = leafCount + findMinIndex(); node > 1; node /= 2) {
      secondMinKey = Math.min(secondMinKey, minKeys[node ^ 1]);
    }
    return secondMinKey;
  }

  public int findMinIndex() {
    return findFirstIndexAtMost(getMinKey());
  }

  /** Returns the lowest index with a key of at most {@code maxKey}, which must exist. */
  public int findFirstIndexAtMost(long maxKey) {
    int node = 1;
    while (node < leafCount) {
      node = minKeys[2 * node] <= maxKey ? 2 * node : 2 * node + 1;
    }
    return node - leafCount;
  }

  /** Returns the indexes of the {@code count} smallest keys, in ascending order of key. */
  public int[] findMinIndexes(int count) {
    int[] indexes = new int[count];
    long[] removedKeys = new long[count];
    for (int i = 0; i < count; i++) {
      removedKeys[i] = getMinKey();
      indexes[i] = findMinIndex();
      setKey(indexes[i], Long.MAX_VALUE);
    }
    for (int i = 0; i < count; i++) {
      setKey(indexes[i], removedKeys[i]);
    }
    return indexes;
  }
}
