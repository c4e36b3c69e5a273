package io.github.spanwright.heuristics.locality;

import io.github.spanwright.core.chart.GanttChart;
import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;

/**
 * Releases each task once its parents are scheduled and the pass has reached its earliest start
 * time.
 */
final class ReadyTaskQueue {
  private final GanttChart chart;
  private final Workflow workflow;
  private final int[] unscheduledParentCounts;
  private final long[] earliestStartMicros;
  private final IntHeapPriorityQueue pendingTasks;

  ReadyTaskQueue(GanttChart chart) {
    this.chart = chart;
    workflow = chart.problem().workflow();
    unscheduledParentCounts = new int[workflow.getTaskCount()];
    Arrays.setAll(unscheduledParentCounts, workflow.parents()::getRowSize);
    long[] startMicros = new long[unscheduledParentCounts.length];
    earliestStartMicros = startMicros;
    pendingTasks = new IntHeapPriorityQueue((a, b) -> Long.compare(startMicros[a], startMicros[b]));
    for (int taskIndex = 0; taskIndex < unscheduledParentCounts.length; taskIndex++) {
      if (unscheduledParentCounts[taskIndex] == 0) {
        enqueueTask(taskIndex);
      }
    }
  }

  private void enqueueTask(int taskIndex) {
    Progress.throwIfInterrupted();
    earliestStartMicros[taskIndex] = chart.findEarliestStart(taskIndex);
    pendingTasks.enqueue(taskIndex);
  }

  /**
   * Enqueues the children whose parents are now all scheduled, except those already scheduled as
   * part of a chain.
   */
  void onTaskScheduled(int taskIndex) {
    Adjacency children = workflow.children();
    for (int i = children.getStart(taskIndex); i < children.getEnd(taskIndex); i++) {
      int childIndex = children.getValue(i);
      if (--unscheduledParentCounts[childIndex] == 0 && !chart.isScheduled(childIndex)) {
        enqueueTask(childIndex);
      }
    }
  }

  /** Returns the release time of the next task, or {@link Micros#NEVER} if the queue is empty. */
  long getNextReleaseMicros() {
    return pendingTasks.isEmpty() ? Micros.NEVER : earliestStartMicros[pendingTasks.firstInt()];
  }

  /** Removes and returns the tasks released at or before {@code timeMicros}, in input order. */
  int[] pollReleasedTasks(long timeMicros) {
    IntArrayList releasedTasks = new IntArrayList();
    while (getNextReleaseMicros() <= timeMicros) {
      Progress.throwIfInterrupted();
      releasedTasks.add(pendingTasks.dequeueInt());
    }
    Progress.throwIfInterrupted();
    releasedTasks.unstableSort(null);
    return releasedTasks.toIntArray();
  }
}
