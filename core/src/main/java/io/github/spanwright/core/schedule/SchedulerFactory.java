package io.github.spanwright.core.schedule;

import io.github.spanwright.core.naming.Variant;

/** Creates a scheduler from the options that follow its name. */
@FunctionalInterface
public interface SchedulerFactory {
  /**
   * Creates the scheduler.
   *
   * @param variant the name and options
   * @param seed the seed of any random choices, unless the options give one
   * @return a scheduler named after the variant
   */
  Scheduler create(Variant variant, long seed);
}
