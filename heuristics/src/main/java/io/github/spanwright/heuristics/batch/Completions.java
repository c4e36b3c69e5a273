package io.github.spanwright.heuristics.batch;

import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Task;

/**
 * The completion times of one task if it were scheduled next, in microseconds; {@link Micros#NEVER}
 * where no such host exists. Valid only during {@link Rule#priority}.
 */
public interface Completions {
  /** {@return the task} */
  Task task();

  /** {@return the completion time on the best host} */
  long best();

  /** {@return the completion time on the second-best host, which may be at the same site} */
  long secondBest();

  /** {@return the best completion time at any site other than the best one} */
  long secondBestSite();

  /**
   * {@return the best completion time at a site}
   *
   * @param siteIndex the index of the site
   */
  long at(int siteIndex);
}
