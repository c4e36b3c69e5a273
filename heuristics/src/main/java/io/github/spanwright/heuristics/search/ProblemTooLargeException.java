package io.github.spanwright.heuristics.search;

import io.github.spanwright.core.schedule.SchedulingException;

/** Thrown if a valid problem is too large for {@link BranchAndBoundScheduler}. */
public final class ProblemTooLargeException extends SchedulingException {
  private static final long serialVersionUID = 1;

  ProblemTooLargeException(String message) {
    super(message);
  }
}
