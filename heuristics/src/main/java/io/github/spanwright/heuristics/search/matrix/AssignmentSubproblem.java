package io.github.spanwright.heuristics.search.matrix;

import io.github.spanwright.core.internal.bound.ResourceCapacity;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.heuristics.bound.prices.ResourceDemands;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A subset of the hosts (columns) and of their tasks (rows), to be reassigned. All other tasks keep
 * their hosts.
 */
final class AssignmentSubproblem implements ResourceDemands {
  /** The latest end time on these hosts when the subproblem was created. */
  final long makespanMicros;

  /** The maximum end time that a solution may have. */
  final long targetMicros;

  private final Assignment assignment;
  private final int[] hostIndexes;
  private final int[] taskIndexes;
  private final double[][] runMicros;
  private final List<ResourceCapacity> capacities = new ArrayList<>();

  /**
   * Creates a subproblem whose target is {@code minImprovementMicros} (positive) before the current
   * makespan.
   */
  AssignmentSubproblem(
      Assignment assignment, int[] hostIndexes, int[] taskIndexes, long minImprovementMicros) {
    this.assignment = assignment;
    this.hostIndexes = hostIndexes;
    this.taskIndexes = taskIndexes;
    makespanMicros = computeLatestEndMicros();
    targetMicros = makespanMicros - minImprovementMicros;
    long[] availableFromMicros =
        IntStream.of(hostIndexes).mapToLong(assignment::getAvailableMicros).toArray();
    runMicros = new double[taskIndexes.length][hostIndexes.length];
    for (int rowIndex = 0; rowIndex < taskIndexes.length; rowIndex++) {
      for (int columnIndex = 0; columnIndex < hostIndexes.length; columnIndex++) {
        if (assignment.getHostIndex(taskIndexes[rowIndex]) == hostIndexes[columnIndex]) {
          availableFromMicros[columnIndex] -=
              assignment.getRunMicros(taskIndexes[rowIndex], hostIndexes[columnIndex]);
        }
      }
    }
    for (int columnIndex = 0; columnIndex < hostIndexes.length; columnIndex++) {
      ResourceCapacity capacity =
          new ResourceCapacity(
              1,
              availableFromMicros[columnIndex],
              assignment.getAvailableUntilMicros(hostIndexes[columnIndex]));
      capacities.add(capacity);
      long capacityMicros =
          Math.min(targetMicros, capacity.availableUntilMicros()) - capacity.availableFromMicros();
      for (int rowIndex = 0; rowIndex < taskIndexes.length; rowIndex++) {
        long taskRunMicros =
            assignment.getRunMicros(taskIndexes[rowIndex], hostIndexes[columnIndex]);
        runMicros[rowIndex][columnIndex] =
            taskRunMicros > capacityMicros ? Double.POSITIVE_INFINITY : (double) taskRunMicros;
      }
    }
  }

  /**
   * Returns the latest end time on these hosts, or {@link Micros#NEVER} if a host exceeds its
   * availability window.
   */
  private long computeLatestEndMicros() {
    long latestEndMicros = 0;
    for (int hostIndex : hostIndexes) {
      long endMicros = assignment.getEndMicros(hostIndex);
      latestEndMicros =
          Math.max(
              latestEndMicros,
              endMicros > assignment.getAvailableUntilMicros(hostIndex) ? Micros.NEVER : endMicros);
    }
    return latestEndMicros;
  }

  /** Returns whether some task cannot end by {@code targetMicros} on any host. */
  boolean isTriviallyInfeasible() {
    return Arrays.stream(runMicros)
        .anyMatch(row -> Arrays.stream(row).allMatch(Double::isInfinite));
  }

  /** Returns whether the subproblem contains all hosts and tasks and accepts any improvement. */
  boolean coversFullSearchSpace() {
    return targetMicros == makespanMicros - 1
        && hostIndexes.length == assignment.getHostCount()
        && taskIndexes.length == assignment.getTaskCount();
  }

  /**
   * Moves each task to the host in its column, and reverts the moves unless they reduce the
   * subproblem's makespan.
   */
  void applyIfImproved(int[] columnByRow) {
    int[] previousHostIndexes = IntStream.of(taskIndexes).map(assignment::getHostIndex).toArray();
    for (int rowIndex = 0; rowIndex < taskIndexes.length; rowIndex++) {
      assignment.moveTask(taskIndexes[rowIndex], hostIndexes[columnByRow[rowIndex]]);
    }
    if (computeLatestEndMicros() >= makespanMicros) {
      for (int rowIndex = 0; rowIndex < taskIndexes.length; rowIndex++) {
        assignment.moveTask(taskIndexes[rowIndex], previousHostIndexes[rowIndex]);
      }
    }
  }

  @Override
  public int getTaskCount() {
    return taskIndexes.length;
  }

  @Override
  public int getOptionCount() {
    return hostIndexes.length;
  }

  @Override
  public List<ResourceCapacity> getResources() {
    return capacities;
  }

  @Override
  public int[] getLayout() {
    return IntStream.range(0, hostIndexes.length).toArray();
  }

  @Override
  public void fillDemands(int taskIndex, double[] demands) {
    System.arraycopy(runMicros[taskIndex], 0, demands, 0, hostIndexes.length);
  }
}
