package io.github.spanwright.heuristics.affinity;

import io.github.spanwright.core.chart.GanttChart;
import io.github.spanwright.core.chart.Slot;
import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.SchedulingException;
import io.github.spanwright.heuristics.grouping.SharedFiles;
import java.util.stream.IntStream;

/**
 * Iterates over the topological levels of a workflow and schedules the tasks of the current level
 * in a chart.
 */
final class LevelContext {
  final GanttChart chart;
  final Problem problem;
  final Workflow workflow;
  final SharedFiles sharedFiles;
  private final int[] levelIndexByTask;
  private int levelIndex = -1;
  private int[] taskIndexes = {};

  /** Creates a context that is positioned before the first level. */
  LevelContext(GanttChart chart) {
    this.chart = chart;
    problem = chart.problem();
    workflow = problem.workflow();
    sharedFiles = new SharedFiles(workflow);
    Adjacency levels = workflow.getLevels();
    levelIndexByTask = new int[workflow.getTaskCount()];
    for (int rowIndex = 0; rowIndex < levels.getRowCount(); rowIndex++) {
      for (int i = levels.getStart(rowIndex); i < levels.getEnd(rowIndex); i++) {
        levelIndexByTask[levels.getValue(i)] = rowIndex;
      }
    }
  }

  /** Advances to the next level and returns whether it exists. */
  boolean advanceLevel() {
    boolean hasLevel = ++levelIndex < workflow.getLevels().getRowCount();
    taskIndexes = hasLevel ? workflow.getLevels().toArray(levelIndex) : new int[0];
    return hasLevel;
  }

  int[] getTaskIndexes() {
    return taskIndexes;
  }

  /** Returns whether the file is stored at the site or has a transfer scheduled to it. */
  boolean isFileAtSite(int fileIndex, int siteIndex) {
    return chart.arrival(fileIndex, siteIndex) != Micros.NEVER;
  }

  /**
   * Schedules the task and returns the unscheduled tasks of this level that read a shared file
   * newly transferred for it.
   */
  int[] scheduleTask(int taskIndex, Slot slot) {
    int siteIndex = problem.platform().getSiteOfHost(slot.getFirstHostIndex());
    int[] missingFiles =
        IntStream.of(sharedFiles.getSharedInputs(taskIndex))
            .filter(fileIndex -> !isFileAtSite(fileIndex, siteIndex))
            .toArray();
    chart.book(taskIndex, slot);
    return IntStream.of(missingFiles)
        .flatMap(workflow.readers()::stream)
        .filter(
            readerIndex ->
                levelIndexByTask[readerIndex] == levelIndex && !chart.isScheduled(readerIndex))
        .distinct()
        .toArray();
  }

  SchedulingException createNoHostException() {
    return chart.createNoHostException(
        IntStream.of(taskIndexes)
            .filter(taskIndex -> !chart.isScheduled(taskIndex))
            .findFirst()
            .orElseThrow());
  }
}
