package io.github.spanwright.heuristics.streaming.common;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.heuristics.grouping.InterruptibleSort;
import java.util.stream.IntStream;

/** The orders in which mappers process tasks. */
public final class MappingTaskOrders {
  private MappingTaskOrders() {}

  /** Returns the tasks by topological level, and in input order within a level. */
  public static int[] computeTopologicalOrder(Workflow workflow) {
    return IntStream.range(0, workflow.getTaskCount())
        .map(workflow.getLevels()::getValue)
        .toArray();
  }

  /** Returns the tasks by topological level, and by descending work within a level. */
  public static int[] sortByLevelThenWork(Workflow workflow) {
    int[] order = new int[workflow.getTaskCount()];
    Adjacency levels = workflow.getLevels();
    for (int levelIndex = 0; levelIndex < levels.getRowCount(); levelIndex++) {
      int[] tasks = levels.toArray(levelIndex);
      InterruptibleSort.sortByKey(tasks, taskIndex -> -workflow.work(taskIndex));
      System.arraycopy(tasks, 0, order, levels.getStart(levelIndex), tasks.length);
    }
    return order;
  }
}
