package io.github.spanwright.heuristics.embed;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Workflow;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.function.IntToLongFunction;

/** Computes topological orders of a workflow's tasks. */
final class TopologicalOrders {
  private TopologicalOrders() {}

  /**
   * Returns the task indexes by increasing {@code key}, subject to parents preceding their
   * children.
   */
  static int[] sortByKey(Workflow workflow, IntToLongFunction key) {
    Adjacency parents = workflow.parents();
    int[] order = new int[workflow.getTaskCount()];
    long[] keys = new long[order.length];
    for (int position = 0; position < order.length; position++) {
      int taskIndex = workflow.getLevels().getValue(position);
      order[position] = taskIndex;
      keys[taskIndex] = key.applyAsLong(taskIndex);
      for (int i = parents.getStart(taskIndex); i < parents.getEnd(taskIndex); i++) {
        keys[taskIndex] = Math.max(keys[taskIndex], keys[parents.getValue(i)]);
      }
    }
    LongArrays.radixSortIndirect(order, keys, true);
    return order;
  }
}
