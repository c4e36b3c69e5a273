package io.github.spanwright.core.schedule;

import io.github.spanwright.core.model.Host;
import io.github.spanwright.core.model.Task;
import java.util.List;

/**
 * The hosts and the interval of one task.
 *
 * @param task the task
 * @param hosts one host per core of the task, all of one site
 * @param start the start time in seconds
 * @param end the end time in seconds
 */
public record Placement(Task task, List<Host> hosts, double start, double end) {
  /** {@return the id of the site} */
  public String site() {
    return hosts.get(0).site();
  }
}
