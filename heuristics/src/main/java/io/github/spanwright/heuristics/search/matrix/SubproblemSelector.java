package io.github.spanwright.heuristics.search.matrix;

import io.github.spanwright.core.model.Micros;
import io.github.spanwright.heuristics.search.effort.SearchBudget;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Randomly selects a subproblem: the host that ends last, and hosts to which tasks of the already
 * selected hosts could move.
 */
final class SubproblemSelector {
  private static final int TASK_SAMPLE_SIZE = 4;
  private static final int MAX_HOST_SAMPLE_SIZE = 64;
  static final int MAX_TASKS_PER_HOST = 64;

  private final Assignment assignment;
  private final double[] hostDuals;
  private final SearchBudget budget;

  /** Creates a selector with one dual variable per host. */
  SubproblemSelector(Assignment assignment, double[] hostDuals, SearchBudget budget) {
    this.assignment = assignment;
    this.hostDuals = hostDuals;
    this.budget = budget;
  }

  /**
   * Returns up to {@code maxHostCount} host indexes; fewer if no further host can run their tasks.
   */
  int[] selectHosts(int maxHostCount) {
    if (maxHostCount == assignment.getHostCount()) {
      return IntStream.range(0, maxHostCount).toArray();
    }
    IntArrayList hostIndexes = IntArrayList.of(assignment.findLatestHost());
    for (int i = 1; i < maxHostCount; i++) {
      addNeighborHost(hostIndexes);
    }
    budget.trySpend(assignment.getHostCount());
    return hostIndexes.toIntArray();
  }

  private void addNeighborHost(IntArrayList hostIndexes) {
    SplittableRandom random = budget.getRandom();
    int hostSampleSize = Math.min(assignment.getHostCount(), MAX_HOST_SAMPLE_SIZE);
    long makespanMicros = assignment.getEndMicros(hostIndexes.getInt(0));
    int bestHostIndex = -1;
    double minCost = Double.POSITIVE_INFINITY;
    for (int i = 0; i < TASK_SAMPLE_SIZE; i++) {
      int sampledHostIndex = hostIndexes.getInt(random.nextInt(hostIndexes.size()));
      int sourceHostIndex =
          assignment.getTasksOnHost(sampledHostIndex).isEmpty()
              ? hostIndexes.getInt(0)
              : sampledHostIndex;
      IntArrayList hostTasks = assignment.getTasksOnHost(sourceHostIndex);
      int taskIndex = hostTasks.getInt(random.nextInt(hostTasks.size()));
      double currentCost =
          hostDuals[sourceHostIndex]
              * (double) (1 + assignment.getRunMicros(taskIndex, sourceHostIndex));
      for (int k = 0; k < hostSampleSize; k++) {
        int hostIndex =
            hostSampleSize == assignment.getHostCount()
                ? k
                : random.nextInt(assignment.getHostCount());
        long runMicros = assignment.getRunMicros(taskIndex, hostIndex);
        long idleMicros =
            Math.min(makespanMicros, assignment.getAvailableUntilMicros(hostIndex))
                - assignment.getAvailableMicros(hostIndex);
        double cost = hostDuals[hostIndex] * (double) (runMicros - idleMicros) / currentCost;
        if (cost < minCost && runMicros != Micros.NEVER && !hostIndexes.contains(hostIndex)) {
          minCost = cost;
          bestHostIndex = hostIndex;
        }
      }
    }
    if (bestHostIndex >= 0) {
      hostIndexes.add(bestHostIndex);
    }
    budget.trySpend(2L * TASK_SAMPLE_SIZE * hostSampleSize);
  }

  /**
   * Returns the hosts' task indexes, or a random sample if they exceed {@code MAX_TASKS_PER_HOST}
   * on average.
   */
  int[] selectTasks(int[] hostIndexes) {
    IntSet selectedTasks = new IntLinkedOpenHashSet();
    double taskCount =
        IntStream.of(hostIndexes)
            .map(hostIndex -> assignment.getTasksOnHost(hostIndex).size())
            .sum();
    double sampleFraction = MAX_TASKS_PER_HOST * hostIndexes.length / taskCount;
    for (int hostIndex : hostIndexes) {
      IntArrayList hostTasks = assignment.getTasksOnHost(hostIndex);
      if (sampleFraction >= 1) {
        selectedTasks.addAll(hostTasks);
      } else {
        for (int i = 0; i < sampleFraction * hostTasks.size(); i++) {
          selectedTasks.add(hostTasks.getInt(budget.getRandom().nextInt(hostTasks.size())));
        }
      }
    }
    return selectedTasks.toIntArray();
  }
}
