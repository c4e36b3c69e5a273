package io.github.spanwright.heuristics.batch;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Problem;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Cost estimates for the heuristics that score every remaining task of a level in each round. */
final class QuadraticCost {
  static final String DESCRIPTION = "quadratic at this size";

  private static final int SUGGESTED_WINDOW = 2000;

  private QuadraticCost() {}

  /** Returns the number of task scores over all rounds, for the tasks that match the predicate. */
  static double countScores(Problem problem, int window, IntPredicate isScored) {
    Adjacency levels = problem.workflow().getLevels();
    double scoreCount = 0;
    for (int level = 0; level < levels.getRowCount(); level++) {
      long taskCount = levels.stream(level).filter(isScored).count();
      scoreCount += (double) taskCount * (double) Math.min(taskCount, window);
    }
    return scoreCount;
  }

  /** Returns the name with a window option, unless the heuristic already has a window. */
  static Optional<String> suggestWindow(String name, int window) {
    return window == BatchScheduler.UNBOUNDED_WINDOW
        ? Optional.of(name + "[window=" + SUGGESTED_WINDOW + "]")
        : Optional.empty();
  }
}
