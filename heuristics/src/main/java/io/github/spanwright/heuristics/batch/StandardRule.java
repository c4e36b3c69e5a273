package io.github.spanwright.heuristics.batch;

import io.github.spanwright.core.model.Micros;

/**
 * The four rules of Casanova, Legrand, Zagorodnov and Berman (HCW 2000). A {@link BatchScheduler}
 * exploits their structure to select a task without scoring every candidate.
 */
public enum StandardRule implements Rule {
  /** Selects the task with the minimum best completion time. */
  MIN_MIN,
  /** Selects the task with the maximum best completion time. */
  MAX_MIN,
  /**
   * Selects the task with the largest difference between its two best hosts. Berman's slides state
   * this as "max - second max", which is an error.
   */
  SUFFERAGE,
  /** Selects the task with the largest difference between its two best sites. */
  XSUFFERAGE;

  /** The sufferage of a task with no second choice. */
  static final long INFINITE_SUFFERAGE = Long.MAX_VALUE;

  @Override
  public long priority(Completions completions) {
    return switch (this) {
      case MIN_MIN -> -completions.best();
      case MAX_MIN -> completions.best();
      case SUFFERAGE -> computeSufferage(completions.best(), completions.secondBest());
      case XSUFFERAGE -> computeSufferage(completions.best(), completions.secondBestSite());
    };
  }

  private static long computeSufferage(long bestMicros, long secondMicros) {
    return secondMicros == Micros.NEVER ? INFINITE_SUFFERAGE : secondMicros - bestMicros;
  }
}
