package io.github.spanwright.heuristics.search.effort;

import io.github.spanwright.core.naming.Variant;
import java.time.Duration;
import java.util.List;

/**
 * The options of a search. A time limit replaces only a default effort, so an explicit step count
 * stays reproducible.
 *
 * @param effort the budget
 * @param explicit whether the user set the step count
 */
public record SearchOptions(Effort effort, boolean explicit) {
  /** The keys that {@link #of} reads. */
  public static final List<String> KEYS = List.of("steps", "seed", "threads");

  private static final int MAX_THREAD_COUNT = 1024;

  /**
   * {@return the variant's options, with all processors as the default thread count}
   *
   * @param defaultSteps the step count unless the variant has one
   * @param variant the name and options
   * @param seed the seed of the random numbers
   */
  public static SearchOptions of(Variant variant, long seed, long defaultSteps) {
    Effort effort = Effort.of(variant.getLong("seed", seed));
    int threadCount = Math.min(MAX_THREAD_COUNT, variant.integer("threads", effort.threads(), 1));
    return new SearchOptions(
        effort.withThreads(threadCount).withSteps(variant.getLong("steps", defaultSteps)),
        variant.options().containsKey("steps"));
  }

  /**
   * {@return options that use the time limit, unless the effort is explicit}
   *
   * @param limit the wall time
   */
  public SearchOptions withTimeLimit(Duration limit) {
    return explicit ? this : new SearchOptions(effort.withTimeLimit(limit), false);
  }
}
