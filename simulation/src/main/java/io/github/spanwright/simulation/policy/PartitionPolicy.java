package io.github.spanwright.simulation.policy;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.metrics.Outcome;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.simulation.grid.Grid;
import io.github.spanwright.simulation.grid.Job;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;

/**
 * Pegasus's just-in-time planning (Espinosa 4.1). Splits the workflow into partitions and schedules
 * each after the previous one has ended, using the current speeds and bandwidths and excluding
 * unavailable sites. A partition consists of at most {@code maxPartitionSize} tasks of one
 * topological level.
 */
final class PartitionPolicy extends ReplanningPolicy {
  private final int maxPartitionSize;
  private final Adjacency levels;
  private final IntSet pendingTasks = new IntOpenHashSet();
  private int levelIndex;
  private int position;

  PartitionPolicy(Grid grid, Scheduler scheduler, int maxPartitionSize) {
    super(grid, scheduler);
    this.maxPartitionSize = maxPartitionSize;
    levels = grid.problem().workflow().getLevels();
  }

  @Override
  public void onStart() {
    for (;
        position < levels.getValueCount() && pendingTasks.size() < maxPartitionSize;
        position++) {
      if (position == levels.getEnd(levelIndex)) {
        if (!pendingTasks.isEmpty()) {
          break;
        }
        levelIndex++;
      }
      if (!grid.hasEnded(levels.getValue(position))) {
        pendingTasks.add(levels.getValue(position));
      }
    }
    if (!pendingTasks.isEmpty()) {
      rescheduleTasks(
          new ProjectedState(grid, Estimator.createSensorEstimator(grid)),
          pendingTasks.toIntArray());
    }
  }

  @Override
  public void onJobEnded(Job job, Outcome outcome) {
    super.onJobEnded(job, outcome);
    if (outcome == Outcome.SUCCEEDED) {
      removePendingTask(job.task());
    }
  }

  @Override
  public void givenUp(int taskIndex) {
    super.givenUp(taskIndex);
    removePendingTask(taskIndex);
  }

  private void removePendingTask(int taskIndex) {
    if (pendingTasks.remove(taskIndex) && pendingTasks.isEmpty()) {
      grid.at(grid.now(), this::onStart);
    }
  }
}
