package io.github.spanwright.heuristics.transform;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Merges a task with its only child if it is that child's only parent, as Espinosa (2011, section
 * 6.1) merged {@code seismogram} and {@code peak_calc} into {@code seispeak}. No other path
 * connects such a pair, so no cycle can form. A chain is split before a task that has incompatible
 * {@link TaskRequirements}, a later release time than the chain's head, or a different workflow ID.
 */
record ChainFusion(TypeFilter parentFilter, TypeFilter childFilter) implements Transformation {
  @Override
  public Transformed apply(Problem problem) {
    Workflow workflow = problem.workflow();
    IntPredicate isEligibleParent = parentFilter.createPredicate(workflow);
    IntPredicate isEligibleChild = childFilter.createPredicate(workflow);
    Adjacency parents = workflow.parents();
    TaskRequirements[] requirements = TaskRequirements.ofTasks(problem);
    int[] chainHeads = IntStream.range(0, workflow.getTaskCount()).toArray();
    for (int position = 0; position < chainHeads.length; position++) {
      int taskIndex = workflow.getLevels().getValue(position);
      if (parents.getRowSize(taskIndex) != 1 || !isEligibleChild.test(taskIndex)) {
        continue;
      }
      int parentIndex = parents.getValue(parents.getStart(taskIndex));
      int headIndex = chainHeads[parentIndex];
      if (workflow.children().getRowSize(parentIndex) == 1
          && isEligibleParent.test(parentIndex)
          && workflow.task(taskIndex).workflowId().equals(workflow.task(headIndex).workflowId())
          && workflow.release(taskIndex) <= workflow.release(headIndex)) {
        Optional<TaskRequirements> mergedRequirements =
            requirements[headIndex].mergeWith(requirements[taskIndex]);
        if (mergedRequirements.isPresent()) {
          requirements[headIndex] = mergedRequirements.get();
          chainHeads[taskIndex] = headIndex;
        }
      }
    }
    return WorkflowRewriter.mergeTasks(problem, chainHeads);
  }
}
