package io.github.spanwright.core.schedule;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Route;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/**
 * Assembles a schedule from known times, in microseconds. It checks only completeness; {@link
 * ScheduleValidator} checks the rules, and {@link io.github.spanwright.core.chart.GanttChart}
 * computes times.
 */
public final class ScheduleBuilder {
  private final Problem problem;
  private final BitSet scheduledTasks = new BitSet();
  private final int[] commitOrder;
  private final long[] startMicrosByTask;
  private final long[] endMicrosByTask;
  private final IntArrayList allocationTaskIndexes;
  private final IntArrayList allocationHostIndexes;
  private final TransferTable transfers = new TransferTable();
  private int scheduledTaskCount;
  private boolean built;

  /**
   * Creates an empty builder.
   *
   * @param problem the problem
   * @throws io.github.spanwright.core.BadInputException if a task has no run time
   */
  public ScheduleBuilder(Problem problem) {
    problem.workflow().requireWork();
    this.problem = problem;
    startMicrosByTask = new long[problem.workflow().getTaskCount()];
    endMicrosByTask = new long[startMicrosByTask.length];
    commitOrder = new int[startMicrosByTask.length];
    allocationTaskIndexes = new IntArrayList(startMicrosByTask.length);
    allocationHostIndexes = new IntArrayList(startMicrosByTask.length);
  }

  /**
   * Adds the execution of a task.
   *
   * @param startMicros the start time
   * @param endMicros the end time
   * @param hostIndexes the platform-wide indexes of its hosts
   * @param taskIndex the index of the task
   * @throws InvalidScheduleException if the task was already added or has no host
   * @return this object, for chaining
   */
  public ScheduleBuilder addTask(
      int taskIndex, long startMicros, long endMicros, int... hostIndexes) {
    requireNotBuilt();
    if (scheduledTasks.get(taskIndex)) {
      throw new InvalidScheduleException(problem.workflow().task(taskIndex) + " is placed twice");
    }
    if (hostIndexes.length == 0) {
      throw new InvalidScheduleException(problem.workflow().task(taskIndex) + " holds no host");
    }
    scheduledTasks.set(taskIndex);
    commitOrder[taskIndex] = scheduledTaskCount++;
    startMicrosByTask[taskIndex] = startMicros;
    endMicrosByTask[taskIndex] = endMicros;
    for (int hostIndex : hostIndexes) {
      allocationTaskIndexes.add(taskIndex);
      allocationHostIndexes.add(hostIndex);
    }
    return this;
  }

  /**
   * Begins a transfer, which later calls of {@link #addFile} and {@link #addHop} complete.
   *
   * @param route the route
   * @return this object, for chaining
   */
  public ScheduleBuilder beginTransfer(Route route) {
    requireNotBuilt();
    transfers.beginTransfer(route);
    return this;
  }

  /**
   * Adds a file to the current transfer.
   *
   * @param fileIndex the index of the file
   * @return this object, for chaining
   */
  public ScheduleBuilder addFile(int fileIndex) {
    requireNotBuilt();
    transfers.addFile(fileIndex);
    return this;
  }

  /**
   * Adds the next hop of the current transfer.
   *
   * @param startMicros the start time on the channel
   * @param endMicros the end time on the channel
   * @return this object, for chaining
   */
  public ScheduleBuilder addHop(long startMicros, long endMicros) {
    requireNotBuilt();
    transfers.addHop(startMicros, endMicros);
    return this;
  }

  /** {@return the number of transfers added so far} */
  public int getTransferCount() {
    return transfers.size();
  }

  /**
   * Removes the most recently added tasks and transfers.
   *
   * @param taskCount the number of tasks to retain
   * @param transferCount the number of transfers to retain
   */
  public void truncate(int taskCount, int transferCount) {
    requireNotBuilt();
    while (!allocationTaskIndexes.isEmpty()
        && commitOrder[allocationTaskIndexes.topInt()] >= taskCount) {
      scheduledTasks.clear(allocationTaskIndexes.popInt());
      allocationHostIndexes.popInt();
    }
    scheduledTaskCount = Math.min(scheduledTaskCount, taskCount);
    transfers.truncate(transferCount);
  }

  /**
   * {@return the schedule} The builder cannot be reused.
   *
   * @param heuristic the name of the heuristic
   * @param makespanMicros the latest task end or delivery time
   * @throws InvalidScheduleException if a task is missing or a transfer is incomplete
   */
  public Schedule build(String heuristic, long makespanMicros) {
    requireNotBuilt();
    built = true;
    return new Schedule(
        problem,
        heuristic,
        makespanMicros,
        collectHosts(),
        commitOrder,
        startMicrosByTask,
        endMicrosByTask,
        transfers);
  }

  /**
   * {@return a copy of the schedule, in O(tasks + transfers); the builder stays usable}
   *
   * @param heuristic the name of the heuristic
   * @param makespanMicros the latest task end or delivery time
   * @throws InvalidScheduleException if a task is missing or a transfer is incomplete
   */
  public Schedule buildSnapshot(String heuristic, long makespanMicros) {
    requireNotBuilt();
    return new Schedule(
        problem,
        heuristic,
        makespanMicros,
        collectHosts(),
        commitOrder.clone(),
        startMicrosByTask.clone(),
        endMicrosByTask.clone(),
        transfers.copy());
  }

  /** Checks that the schedule is complete, and returns the hosts of each task. */
  private Adjacency collectHosts() {
    int missingTaskIndex = scheduledTasks.nextClearBit(0);
    if (missingTaskIndex < startMicrosByTask.length) {
      throw new InvalidScheduleException(
          problem.workflow().task(missingTaskIndex) + " is not placed");
    }
    for (int transferIndex = 0; transferIndex < transfers.size(); transferIndex++) {
      int hopCount = transfers.getRoute(transferIndex).getHopCount();
      if (hopCount == 0
          || transfers.getHopCount(transferIndex) != hopCount
          || transfers.getFileCount(transferIndex) == 0) {
        throw new InvalidScheduleException(
            "transfer " + (transferIndex + 1) + " needs a file, a link, and one hop for each link");
      }
    }
    return Adjacency.of(
        startMicrosByTask.length,
        allocationTaskIndexes.size(),
        allocationTaskIndexes::getInt,
        allocationHostIndexes::getInt);
  }

  private void requireNotBuilt() {
    if (built) {
      throw new IllegalStateException("build() was already called; create a new builder");
    }
  }
}
