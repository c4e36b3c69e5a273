package io.github.spanwright.core.schedule;

import java.math.BigDecimal;
import java.time.Duration;

/** A heuristic reached its time limit before it had a result. */
public final class TimeLimitExceededException extends SchedulingException {
  TimeLimitExceededException(Duration limit) {
    super("stopped at the time limit of " + formatSeconds(limit) + " s");
  }

  private static String formatSeconds(Duration limit) {
    return BigDecimal.valueOf(limit.getNano(), 9)
        .add(BigDecimal.valueOf(limit.getSeconds()))
        .stripTrailingZeros()
        .toPlainString();
  }
}
