package io.github.spanwright.heuristics.streaming.search;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.streaming.Loads;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.heuristics.streaming.common.FeasibleHostFilter;
import io.github.spanwright.heuristics.streaming.greedy.GreedyMapper;

/** The best mapping that a search has found so far. */
public final class Incumbent {
  private Mapping mapping;

  public Incumbent(Mapping initialMapping) {
    mapping = initialMapping;
  }

  /** Returns an incumbent initialized with the mapping of {@link GreedyMapper}. */
  public static Incumbent createGreedy(String name, FeasibleHostFilter hostFilter) {
    return new Incumbent(new GreedyMapper().map(name, hostFilter, Progress.SILENT));
  }

  Problem getProblem() {
    return mapping.problem();
  }

  int getTaskCount() {
    return getProblem().workflow().getTaskCount();
  }

  /** Returns new loads with all tasks assigned as in the mapping. */
  public Loads createLoads() {
    Loads loads = new Loads(getProblem());
    for (int taskIndex = 0; taskIndex < getTaskCount(); taskIndex++) {
      Progress.throwIfInterrupted();
      loads.assignTask(taskIndex, mapping.hostOf(taskIndex));
    }
    return loads;
  }

  /** Returns the best mapping, labeled with the name of the initial mapping. */
  public Mapping getMapping() {
    return mapping;
  }

  public long getBottleneckTicks() {
    return mapping.getPeriodTicks();
  }

  /** Replaces the incumbent if {@code candidate} has a shorter period. */
  public void updateIfBetter(Mapping candidate) {
    if (candidate.getPeriodTicks() < getBottleneckTicks()) {
      mapping = candidate.withHeuristic(mapping.heuristic());
    }
  }

  /**
   * Replaces the incumbent with the complete mapping in {@code loads} if its {@code
   * bottleneckTicks} is lower.
   */
  void updateIfBetter(Loads loads, long bottleneckTicks) {
    if (bottleneckTicks < getBottleneckTicks()) {
      mapping = loads.toMapping(mapping.heuristic());
    }
  }
}
