package io.github.spanwright.heuristics.transform;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.heuristics.grouping.SignatureGrouping;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Horizontal clustering, as in Pegasus (Callaghan et al. 2011, section 2.2). Tasks with equal
 * level, type, workflow ID, release time and {@link TaskRequirements} form a group, which a {@link
 * ClusterPartitioner} partitions into clusters. No path connects two tasks of one level, so no
 * cycle can form.
 */
final class HorizontalClustering implements Transformation {
  private static final int NO_FILE = -1;

  private final TypeFilter typeFilter;
  private final ClusterPartitioner partitioner;
  private final boolean groupsByInput;

  private HorizontalClustering(
      Variant variant, ClusterPartitioner partitioner, boolean groupsByInput) {
    this.typeFilter = new TypeFilter(variant, "type");
    this.partitioner = partitioner;
    this.groupsByInput = groupsByInput;
  }

  static HorizontalClustering ofLevel(Variant variant, ClusterPartitioner partitioner) {
    return new HorizontalClustering(variant, partitioner, false);
  }

  /**
   * Creates a clustering that also groups by largest shared input. Tasks without a shared input are
   * not merged.
   */
  static HorizontalClustering ofSharedInput(Variant variant, ClusterPartitioner partitioner) {
    return new HorizontalClustering(variant, partitioner, true);
  }

  @Override
  public Transformed apply(Problem problem) {
    Workflow workflow = problem.workflow();
    IntPredicate isSelected = typeFilter.createPredicate(workflow);
    TaskRequirements[] requirements = TaskRequirements.ofTasks(problem);
    int[] representatives = IntStream.range(0, workflow.getTaskCount()).toArray();
    Object2IntOpenHashMap<Object> internedIds = new Object2IntOpenHashMap<>();
    for (int levelIndex = 0; levelIndex < workflow.getLevels().getRowCount(); levelIndex++) {
      int[] tasks =
          workflow.getLevels().stream(levelIndex)
              .filter(isSelected)
              .filter(
                  taskIndex ->
                      !groupsByInput || findLargestSharedInput(workflow, taskIndex) != NO_FILE)
              .toArray();
      Adjacency groups =
          SignatureGrouping.groupBySignature(
              tasks,
              (taskIndex, signature) -> {
                signature.add(
                    internedIds.computeIfAbsent(
                        workflow.task(taskIndex).type(), key -> internedIds.size()));
                signature.add(
                    internedIds.computeIfAbsent(
                        workflow.task(taskIndex).workflowId(), key -> internedIds.size()));
                signature.add(
                    internedIds.computeIfAbsent(
                        requirements[taskIndex], key -> internedIds.size()));
                signature.add(problem.getCosts().getReleaseMicros(taskIndex));
                signature.add(
                    groupsByInput ? findLargestSharedInput(workflow, taskIndex) : NO_FILE);
              });
      for (int groupIndex = 0; groupIndex < groups.getRowCount(); groupIndex++) {
        clusterGroup(workflow, groups.toArray(groupIndex), representatives);
      }
    }
    return WorkflowRewriter.mergeTasks(problem, representatives);
  }

  /** Partitions the group, and sets each task's representative to the first task of its cluster. */
  private void clusterGroup(Workflow workflow, int[] groupTasks, int[] representatives) {
    int[] clusters =
        partitioner.assignClusters(Arrays.stream(groupTasks).mapToDouble(workflow::work).toArray());
    int[] firstTaskByCluster = new int[groupTasks.length];
    for (int i = groupTasks.length - 1; i >= 0; i--) {
      firstTaskByCluster[clusters[i]] = groupTasks[i];
    }
    for (int i = 0; i < groupTasks.length; i++) {
      representatives[groupTasks[i]] = firstTaskByCluster[clusters[i]];
    }
  }

  /**
   * Returns the task's largest input that has another reader, or {@code NO_FILE}. Ties go to the
   * lowest file index.
   */
  private static int findLargestSharedInput(Workflow workflow, int taskIndex) {
    Adjacency inputs = workflow.inputs();
    int largestFileIndex = NO_FILE;
    long maxBytes = -1;
    for (int i = inputs.getStart(taskIndex); i < inputs.getEnd(taskIndex); i++) {
      int fileIndex = inputs.getValue(i);
      long bytes = workflow.bytes(fileIndex);
      if (workflow.readers().getRowSize(fileIndex) > 1
          && (bytes > maxBytes || (bytes == maxBytes && fileIndex < largestFileIndex))) {
        largestFileIndex = fileIndex;
        maxBytes = bytes;
      }
    }
    return largestFileIndex;
  }
}
