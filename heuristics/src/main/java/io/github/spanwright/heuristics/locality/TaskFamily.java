package io.github.spanwright.heuristics.locality;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** A group of tasks that read the same shared files, with its scheduling progress. */
final class TaskFamily {
  final int familyIndex;
  final int[] sharedFileIndexes;

  /** The sites that are currently assigned to this family. */
  final IntArrayList assignedSiteIndexes = new IntArrayList(1);

  private final int[] taskIndexes;
  private final TaskResourceDemands demands;
  private int scheduledTaskCount;
  private double remainingWork;

  /** The part of the remaining work that the assigned sites have reserved. */
  double reservedWork;

  /** Creates a family whose tasks are scheduled in the order of {@code taskIndexes}. */
  TaskFamily(int familyIndex, int[] taskIndexes, TaskResourceDemands demands) {
    this.familyIndex = familyIndex;
    this.taskIndexes = taskIndexes;
    this.demands = demands;
    sharedFileIndexes = demands.getSharedFiles().getSharedInputs(taskIndexes[0]);
    for (int taskIndex : taskIndexes) {
      remainingWork += demands.getLoad(taskIndex);
    }
  }

  boolean isDone() {
    return scheduledTaskCount == taskIndexes.length;
  }

  /** Returns whether the family has unreserved tasks that an additional site could run. */
  boolean hasUnreservedTasks() {
    return !isDone()
        && (assignedSiteIndexes.isEmpty()
            || getUnreservedWork() > demands.getLoad(peekNextTask()) / 2);
  }

  int peekNextTask() {
    return taskIndexes[scheduledTaskCount];
  }

  void removeNextTask() {
    remainingWork = Math.max(0, remainingWork - demands.getLoad(taskIndexes[scheduledTaskCount++]));
  }

  double getRemainingWork() {
    return remainingWork;
  }

  double getUnreservedWork() {
    return remainingWork - reservedWork;
  }
}
