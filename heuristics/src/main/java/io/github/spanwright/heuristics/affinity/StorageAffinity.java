package io.github.spanwright.heuristics.affinity;

import io.github.spanwright.core.chart.GanttChart;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.naming.Registry;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.core.schedule.SchedulerFactory;
import java.util.List;

/**
 * Storage Affinity, after Santos-Neto, Cirne, Brasileiro and Lima (JSSPP 2004). The
 * <em>affinity</em> of a task to a site is the total size of its inputs that are stored there. The
 * earliest available site is assigned the task with the highest affinity to it.
 *
 * <p>In this implementation, tasks are scheduled by topological level, and files in transit count
 * as stored. A site to which no task has affinity is assigned a task without affinity to any site.
 * The paper finally replicates unfinished tasks on idle hosts. A schedule runs each task once, so
 * an idle site instead steals a task from another site, largest group first, if it can start the
 * task earlier.
 *
 * <p>Takes O(n × sites) time plus one heap operation per reader of each file replica. Supports
 * every problem, and fails only if no host can run a task.
 */
public record StorageAffinity() implements Scheduler {
  /** The name, options and factory of this heuristic. */
  public static final Registry.Entry<SchedulerFactory> DEFINITION =
      new Registry.Entry<>(
          "storage-affinity",
          List.of(),
          "each site takes the task of which it stores the most input bytes",
          (variant, seed) -> new StorageAffinity());

  @Override
  public String name() {
    return "storage-affinity";
  }

  @Override
  public Schedule schedule(Problem problem, Progress progress) {
    GanttChart chart = new GanttChart(problem, progress);
    LevelContext level = new LevelContext(chart);
    int[] groupIndexByTask = new int[problem.workflow().getTaskCount()];
    while (level.advanceLevel()) {
      new AffinityLevelScheduler(level, groupIndexByTask).scheduleAllTasks();
    }
    return chart.finish(name());
  }
}
