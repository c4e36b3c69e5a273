package io.github.spanwright.datasets.generator;

import java.util.stream.IntStream;

/** The output order of tasks that a generator creates group by group. */
@FunctionalInterface
public interface GeneratedTaskOrder {
  /** Returns a permutation of the indexes from 0 to {@code count - 1}. */
  int[] createPermutation(int count);

  static GeneratedTaskOrder createGrouped() {
    return count -> IntStream.range(0, count).toArray();
  }

  static GeneratedTaskOrder createShuffled(long seed) {
    // Complement the seed, so that this random stream differs from the one that generated the
    // tasks.
    return count ->
        new SeededRandom(~seed).shuffleInPlace(createGrouped().createPermutation(count));
  }
}
