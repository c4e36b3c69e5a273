package io.github.spanwright.core.metrics;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.internal.collect.StringIndex;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * The value of each {@link Metric} for one set of tasks in a run. Immutable. Computing any level
 * takes time linear in the run's jobs, dependencies and transfers.
 *
 * <pre>{@code
 * OptionalDouble speedup = Metrics.of(Run.of(plan)).get(Metric.SPEEDUP);
 * List<Metrics> workflows = Metrics.by(Level.WORKFLOW, run);
 * }</pre>
 */
@SuppressWarnings("EnumOrdinal") // A map of boxed values would double the memory per task.
public final class Metrics {
  private static final int METRIC_COUNT = Metric.values().length;

  private final String name;
  private final double[] values = new double[METRIC_COUNT];

  Metrics(String name) {
    this.name = name;
    Arrays.fill(values, Double.NaN);
  }

  /**
   * {@return the metrics of the whole application}
   *
   * @param run the run
   */
  public static Metrics of(Run run) {
    return by(Level.APPLICATION, run).get(0);
  }

  /**
   * {@return the metrics of each group of tasks, in order of each group's first task}
   *
   * @param level the granularity of the groups
   * @param run the run
   */
  public static List<Metrics> by(Level level, Run run) {
    Workflow workflow = run.problem().workflow();
    StringIndex names = new StringIndex();
    int[] groupByTask = new int[workflow.getTaskCount()];
    if (level == Level.APPLICATION) {
      names.add(workflow.name());
    } else {
      Arrays.setAll(
          groupByTask, taskIndex -> names.intern(getGroupName(level, workflow.task(taskIndex))));
    }
    Adjacency tasksByGroup =
        Adjacency.groupByRow(names.size(), groupByTask.length, taskIndex -> groupByTask[taskIndex]);
    RunTimestamps timestamps = new RunTimestamps(run);
    return IntStream.range(0, names.size())
        .mapToObj(
            groupIndex -> {
              MetricsAccumulator accumulator = new MetricsAccumulator(run, timestamps);
              tasksByGroup.stream(groupIndex).forEach(accumulator::addTask);
              return accumulator.toMetrics(level, names.getName(groupIndex));
            })
        .toList();
  }

  private static String getGroupName(Level level, Task task) {
    return switch (level) {
      case TASK -> task.id();
      case TYPE -> task.type();
      case WORKFLOW, APPLICATION ->
          task.workflowId().isEmpty() ? task.workflow().name() : task.workflowId();
    };
  }

  /** {@return the problem name, workflow id, task type or task id, depending on the level} */
  public String name() {
    return name;
  }

  /**
   * {@return a metric's value; empty if the run lacks an input such as a FLOP count, the divisor is
   * zero, or the metric is undefined at this level}
   *
   * @param metric the metric
   */
  public OptionalDouble get(Metric metric) {
    double value = values[metric.ordinal()];
    return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
  }

  void set(Metric metric, double value) {
    values[metric.ordinal()] = value;
  }
}
