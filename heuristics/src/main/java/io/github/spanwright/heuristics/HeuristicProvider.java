package io.github.spanwright.heuristics;

import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.core.schedule.Scheduler;
import java.util.List;

/**
 * A third-party heuristic, discovered through {@link java.util.ServiceLoader}. Register the class
 * in {@code META-INF/services/io.github.spanwright.heuristics.HeuristicProvider}, or with {@code
 * provides} in a module; {@link Heuristics} and every command then resolve it by name.
 */
public interface HeuristicProvider {
  /**
   * {@return the name of the heuristic} It may contain lowercase letters, digits, {@code -}, {@code
   * _} and {@code .}.
   */
  String name();

  /** {@return a one-line description for listings} */
  String summary();

  /**
   * {@return the option keys that may follow the name in brackets} Keys have the same syntax as
   * names; other keys are rejected.
   */
  default List<String> options() {
    return List.of();
  }

  /**
   * Creates the heuristic with the options of {@code variant}.
   *
   * @param variant the name and options
   * @param seed the seed of the random numbers
   * @return a scheduler whose name should be {@code variant.toString()}
   */
  Scheduler create(Variant variant, long seed);
}
