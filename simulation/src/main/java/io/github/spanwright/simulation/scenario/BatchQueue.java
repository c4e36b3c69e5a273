package io.github.spanwright.simulation.scenario;

/**
 * The batch queue of each site. Pilots wait in it; without pilots, every job does (direct
 * submission). The home site has no queue, unless no other site has hosts.
 *
 * @param meanWait the mean of the exponentially distributed wait time, in seconds
 * @param limit the maximum number of jobs or pilots queued at one site
 */
public record BatchQueue(double meanWait, int limit) {
  /** No wait time and no limit. */
  public static final BatchQueue NONE = new BatchQueue(0, Integer.MAX_VALUE);

  /**
   * Validates the components.
   *
   * @param meanWait the mean wait time in seconds, from 0 to 1e10
   * @param limit the maximum queue length, at least 1
   * @throws io.github.spanwright.core.BadInputException if a value is out of range
   */
  public BatchQueue {
    ScenarioPreconditions.requireSeconds("the wait of a queue", meanWait, 0);
    ScenarioPreconditions.requireAtLeast("the limit of a queue", limit, 1);
  }
}
