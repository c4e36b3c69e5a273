package io.github.spanwright.heuristics.batch;

import io.github.spanwright.core.naming.Variant;
import java.util.List;

/**
 * The options of the heuristics that score many tasks in each round.
 *
 * @param window the number of remaining tasks of a level that a round scores
 */
record BatchOptions(int window) {
  static final List<String> KEYS = List.of("window");

  static BatchOptions from(Variant variant) {
    return new BatchOptions(variant.integer("window", BatchScheduler.UNBOUNDED_WINDOW, 1));
  }
}
