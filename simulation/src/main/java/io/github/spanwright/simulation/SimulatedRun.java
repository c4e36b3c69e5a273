package io.github.spanwright.simulation;

import io.github.spanwright.core.metrics.Run;
import io.github.spanwright.core.model.Micros;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The result of a {@link Simulation}.
 *
 * @param run all job attempts and transfers; each task either succeeded once or was abandoned
 * @param plannedMakespan the makespan of the heuristic's schedule, in seconds; empty for a policy
 *     that uses no schedule
 * @param stopReason the reason why the run could not continue; empty if it terminated normally
 */
public record SimulatedRun(Run run, OptionalDouble plannedMakespan, Optional<String> stopReason) {
  /**
   * {@return the latest job end or file delivery time, in seconds} The value is NaN unless the run
   * {@linkplain #isComplete is complete}.
   */
  public double makespan() {
    return isComplete() ? Micros.toSeconds(run.getMakespanMicros()) : Double.NaN;
  }

  /** {@return whether every task succeeded and every file was delivered} */
  public boolean isComplete() {
    return stopReason.isEmpty() && run.givenUp().isEmpty();
  }
}
