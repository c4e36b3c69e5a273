package io.github.spanwright.heuristics.transform;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Task;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/**
 * A transformed problem, with the mapping from its tasks to the original tasks.
 *
 * @param original the problem before the transformation
 * @param problem the transformed problem
 * @param members for each task of {@code problem}, the tasks of {@code original} that it runs, in
 *     order; a recomputed task occurs in several rows
 */
@SuppressWarnings("exports") // Users read the members through membersOf.
public record Transformed(Problem original, Problem problem, Adjacency members) {
  /**
   * {@return the identity result, in which each task maps to itself}
   *
   * @param problem the problem
   */
  public static Transformed unchanged(Problem problem) {
    int taskCount = problem.workflow().getTaskCount();
    return new Transformed(
        problem, problem, Adjacency.groupByRow(taskCount, taskCount, taskIndex -> taskIndex));
  }

  /**
   * {@return the original tasks that a transformed task runs, in order}
   *
   * @param task a task of the transformed problem
   * @throws IllegalArgumentException if {@code task} belongs to another workflow
   */
  public List<Task> membersOf(Task task) {
    if (!task.workflow().equals(problem.workflow())) {
      throw new IllegalArgumentException(task + " does not belong to the transformed problem");
    }
    return members.viewRow(task.index(), original.workflow()::task);
  }

  Transformed applyNext(Transformation transformation) {
    Transformed next = transformation.apply(problem);
    IntArrayList rowIndexes = new IntArrayList();
    IntArrayList originalIndexes = new IntArrayList();
    for (int rowIndex = 0; rowIndex < next.members.getRowCount(); rowIndex++) {
      for (int intermediateIndex : next.members.toArray(rowIndex)) {
        for (int i = members.getStart(intermediateIndex);
            i < members.getEnd(intermediateIndex);
            i++) {
          rowIndexes.add(rowIndex);
          originalIndexes.add(members.getValue(i));
        }
      }
    }
    return new Transformed(
        original,
        next.problem,
        Adjacency.of(
            next.members.getRowCount(),
            rowIndexes.size(),
            rowIndexes::getInt,
            originalIndexes::getInt));
  }
}
