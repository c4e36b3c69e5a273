package io.github.spanwright.heuristics.streaming.bound;

import io.github.spanwright.core.model.Micros;
import java.util.function.LongPredicate;

/**
 * Searches for a period that satisfies a monotonic predicate, which also holds for all longer
 * periods.
 */
public final class PeriodBisection {
  private PeriodBisection() {}

  /**
   * Returns a feasible period of at least {@code minTicks} and at most about twice the minimum
   * feasible period.
   */
  static long findFeasiblePeriod(long minTicks, LongPredicate isFeasible) {
    long periodTicks = minTicks;
    while (!isFeasible.test(periodTicks)) {
      periodTicks = Micros.requireInRange(2 * periodTicks + 1);
    }
    return periodTicks;
  }

  public static long findMinFeasiblePeriod(long minTicks, LongPredicate isFeasible) {
    return findMinFeasiblePeriod(minTicks, findFeasiblePeriod(minTicks, isFeasible), isFeasible);
  }

  /**
   * Returns the minimum feasible period in {@code [minTicks, maxTicks]}; {@code maxTicks} must be
   * feasible.
   */
  static long findMinFeasiblePeriod(long minTicks, long maxTicks, LongPredicate isFeasible) {
    long infeasibleTicks = minTicks - 1;
    long feasibleTicks = maxTicks;
    while (feasibleTicks - infeasibleTicks > 1) {
      long middleTicks = (infeasibleTicks + feasibleTicks) >>> 1;
      if (isFeasible.test(middleTicks)) {
        feasibleTicks = middleTicks;
      } else {
        infeasibleTicks = middleTicks;
      }
    }
    return feasibleTicks;
  }
}
