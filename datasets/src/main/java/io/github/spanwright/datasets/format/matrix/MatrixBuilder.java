package io.github.spanwright.datasets.format.matrix;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Converts an expected time to compute (ETC) matrix, row by row, to independent tasks on a platform
 * with one single-host site per machine.
 */
public final class MatrixBuilder {
  private static final int MAX_TASK_COUNT = 10_000_000;
  private static final int MAX_MACHINE_COUNT = 16_000;
  private static final int MAX_CELL_COUNT = 200_000_000;

  private final WorkflowBuilder workflowBuilder;
  private final List<String> machineNames;
  private final Platform platform;
  private int taskCount;

  /** Creates a builder whose machines are named m0, m1 and so on. */
  public MatrixBuilder(String name, int machineCount) {
    this(name, createMachineNames(machineCount));
  }

  public MatrixBuilder(String name, List<String> machineNames) {
    requireSize(0, machineNames.size());
    workflowBuilder = Workflow.builder(name);
    this.machineNames = List.copyOf(machineNames);
    PlatformBuilder platformBuilder = Platform.builder();
    machineNames.forEach(machineName -> platformBuilder.site(machineName, Pool.of(1, 1)));
    platform = platformBuilder.build();
  }

  /** Throws {@code BadInputException} if the task, machine or cell count exceeds its limit. */
  public static void requireSize(long taskCount, long machineCount) {
    if (taskCount > MAX_TASK_COUNT
        || machineCount > MAX_MACHINE_COUNT
        || taskCount * machineCount > MAX_CELL_COUNT) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the matrix is too large; it may have at most %,d tasks, %,d machines and %,d cells",
              MAX_TASK_COUNT,
              MAX_MACHINE_COUNT,
              MAX_CELL_COUNT));
    }
  }

  private static List<String> createMachineNames(int machineCount) {
    requireSize(0, machineCount);
    return IntStream.range(0, machineCount).mapToObj(machineIndex -> "m" + machineIndex).toList();
  }

  /** Adds a task with the next generated id: t0, t1 and so on. */
  public void addTask(double[] seconds) {
    addTask("t" + taskCount, seconds);
  }

  /**
   * Adds a task with its run time in seconds on each machine; an infinite value marks an ineligible
   * machine.
   */
  public void addTask(String taskId, double[] seconds) {
    requireSize(++taskCount, machineNames.size());
    if (isEligibleEverywhere(seconds)) {
      workflowBuilder.task(taskId).times(machineNames, seconds);
      return;
    }
    int[] eligibleMachineIndexes =
        IntStream.range(0, seconds.length)
            .filter(i -> seconds[i] != Double.POSITIVE_INFINITY)
            .toArray();
    if (eligibleMachineIndexes.length == 0) {
      throw new BadInputException(
          "task '" + taskId + "' has a time on no machine; give it one or remove it");
    }
    workflowBuilder
        .task(taskId)
        .times(
            Arrays.stream(eligibleMachineIndexes).mapToObj(machineNames::get).toList(),
            Arrays.stream(eligibleMachineIndexes).mapToDouble(i -> seconds[i]).toArray());
  }

  private static boolean isEligibleEverywhere(double[] seconds) {
    for (double runSeconds : seconds) {
      if (runSeconds == Double.POSITIVE_INFINITY) {
        return false;
      }
    }
    return true;
  }

  /** Builds the workflow from the tasks added so far. */
  public Workflow buildWorkflow() {
    return workflowBuilder.build();
  }

  public Platform getPlatform() {
    return platform;
  }
}
