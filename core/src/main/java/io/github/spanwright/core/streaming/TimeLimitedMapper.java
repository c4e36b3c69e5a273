package io.github.spanwright.core.streaming;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Timeout;
import java.time.Duration;

/** The default result of {@link Mapper#withTimeLimit}. */
record TimeLimitedMapper(Mapper delegate, Duration limit) implements Mapper {
  @Override
  public String name() {
    return delegate.name();
  }

  @Override
  public Mapping map(Problem problem, Progress progress) {
    return Timeout.runWithin(limit, () -> delegate.map(problem, progress));
  }
}
