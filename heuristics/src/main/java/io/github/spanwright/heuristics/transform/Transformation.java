package io.github.spanwright.heuristics.transform;

import io.github.spanwright.core.model.Problem;

/**
 * Converts a problem to an equivalent one with different tasks, the same platform and the same cost
 * model. Implementations are stateless and thread-safe.
 */
@FunctionalInterface
public interface Transformation {
  /**
   * {@return the transformed problem with its mapping to the original tasks}
   *
   * @param problem the problem
   */
  Transformed apply(Problem problem);

  /**
   * {@return a transformation that applies this one and then {@code next}} Its task mapping refers
   * to the original problem.
   *
   * @param next the transformation to apply second
   */
  default Transformation andThen(Transformation next) {
    return problem -> apply(problem).applyNext(next);
  }
}
