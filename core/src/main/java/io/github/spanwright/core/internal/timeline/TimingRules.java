package io.github.spanwright.core.internal.timeline;

import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Route;

/**
 * The timing rules of the cost model. Everything that times a task or a transfer calls these,
 * except the validator, which checks them independently.
 */
public final class TimingRules {
  private TimingRules() {}

  /**
   * Returns the end of a run on a host, or {@link Micros#NEVER} if it exceeds {@code
   * availableUntilMicros} or any other argument is {@code NEVER}.
   */
  public static long computeCompletion(
      long availableMicros, long readyMicros, long runTimeMicros, long availableUntilMicros) {
    long endMicros = Math.max(availableMicros, readyMicros) + runTimeMicros;
    return endMicros > availableUntilMicros ? Micros.NEVER : endMicros;
  }

  /**
   * Returns the earliest start of a hop on an idle channel: it neither starts nor ends before the
   * previous hop does. For the first hop, both previous times are the departure time.
   */
  public static long computeHopReadyTime(
      long previousStartMicros, long previousEndMicros, long durationMicros) {
    return Math.max(previousStartMicros, previousEndMicros - durationMicros);
  }

  /** Returns the arrival time of a transfer: the end of its last hop plus the route's latency. */
  public static long computeArrival(Route route, long lastHopEndMicros) {
    return lastHopEndMicros + route.getLatencyMicros();
  }
}
