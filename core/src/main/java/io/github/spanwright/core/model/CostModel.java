package io.github.spanwright.core.model;

/**
 * Computes run times and transfer times. An implementation must be deterministic and thread-safe.
 *
 * <pre>{@code
 * CostModel startUp = (task, work, site, pool) -> 30 + work / pool.speed();
 * Problem slower = problem.withCostModel(startUp);
 * }</pre>
 *
 * <p>Every heuristic is exact under any model. Only a {@link LinearCostModel} lets heuristics prune
 * tasks without evaluating them.
 */
@FunctionalInterface
public interface CostModel {
  /**
   * Computes a run time. It is called only for sites that the task allows.
   *
   * @param work the task's work at this site, in seconds at speed 1
   * @param site the site of the host
   * @param pool the pool of the host
   * @param task the task
   * @return the run time in seconds, or infinity if the task cannot run on the pool
   */
  double runSeconds(Task task, double work, Site site, Pool pool);

  /**
   * Computes a transmission time, excluding the link's {@code perFile} and {@code latency}.
   *
   * @param bytes the size of the transfer
   * @param channel the channel that carries it
   * @return the seconds for which the transfer occupies the channel
   */
  default double sendSeconds(long bytes, Channel channel) {
    return bytes / channel.link().bandwidth();
  }

  /**
   * {@return the model {@code work / speed} and {@code bytes / bandwidth}, with the platform's
   * values}
   */
  static LinearCostModel standard() {
    return LinearCostModel.STANDARD;
  }
}
