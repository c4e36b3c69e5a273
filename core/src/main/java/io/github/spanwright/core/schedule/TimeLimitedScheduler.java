package io.github.spanwright.core.schedule;

import io.github.spanwright.core.model.Problem;
import java.time.Duration;

/** The default result of {@link Scheduler#withTimeLimit}. */
record TimeLimitedScheduler(Scheduler delegate, Duration limit) implements Scheduler {
  @Override
  public String name() {
    return delegate.name();
  }

  @Override
  public Schedule schedule(Problem problem, Progress progress) {
    return Timeout.runWithin(limit, () -> delegate.schedule(problem, progress));
  }
}
