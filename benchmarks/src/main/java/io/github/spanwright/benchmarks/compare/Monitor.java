package io.github.spanwright.benchmarks.compare;

import io.github.spanwright.core.schedule.Progress;

/**
 * A listener that is notified when each step of a long operation begins. A step lasts until the
 * next begins.
 */
@FunctionalInterface
public interface Monitor {
  /** A monitor that ignores all steps and progress. */
  Monitor SILENT = stepName -> Progress.SILENT;

  /**
   * Begins a step.
   *
   * @param stepName a short description, such as "min-min on mcell"
   * @return the listener for the step's progress
   */
  Progress beginStep(String stepName);
}
