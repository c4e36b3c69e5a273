package io.github.spanwright.heuristics.embed;

import java.util.List;

/**
 * The reason why a task was assigned to its host.
 *
 * @param <H> the type of hosts
 * @param host the assigned host
 * @param reason a human-readable sentence
 * @param options the candidate hosts at the time the task was scheduled, by increasing end time; of
 *     equivalent hosts, only the best is listed
 */
public record Explanation<H>(H host, String reason, List<Option<H>> options) {
  /**
   * The times of the task on one candidate host, in seconds on the caller's clock.
   *
   * @param <H> the type of hosts
   * @param host the candidate host
   * @param free the time at which the host finished its preceding tasks
   * @param ready the earliest start on the host that the task's release, parents and inputs allow
   * @param end the time at which the task would end on the host
   */
  public record Option<H>(H host, double free, double ready, double end) {}

  /**
   * Creates an explanation with an immutable copy of {@code options}.
   *
   * @param host the assigned host
   * @param reason a human-readable sentence
   * @param options the candidate hosts, by increasing end time
   */
  public Explanation {
    options = List.copyOf(options);
  }

  @Override
  public String toString() {
    return host + ": " + reason;
  }
}
