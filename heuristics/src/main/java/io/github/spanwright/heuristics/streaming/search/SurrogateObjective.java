package io.github.spanwright.heuristics.streaming.search;

import io.github.spanwright.core.streaming.LoadChangeListener;
import io.github.spanwright.core.streaming.Loads;

/**
 * The objective that a search minimizes instead of the bottleneck, which few moves change: the sum
 * over all resources of a cost that increases with the load. All load changes must be made through
 * this object.
 */
abstract class SurrogateObjective implements LoadChangeListener {
  final Loads loads;

  private double costDelta;
  private boolean isProbing;
  private double costLimit;

  SurrogateObjective(Loads loads) {
    this.loads = loads;
  }

  /** Returns the change in the resource's cost for a change in its load. */
  abstract double computeCostDelta(int resourceIndex, long oldLoadTicks, long newLoadTicks);

  /** Called for each load change that is not part of a probe. */
  abstract void onLoadCommitted(int resourceIndex, long oldLoadTicks, long newLoadTicks);

  /** Assigns the task, and returns the cost increase. */
  final double assignTask(int taskIndex, int hostIndex) {
    costDelta = 0;
    loads.assignTask(taskIndex, hostIndex, this);
    return costDelta;
  }

  /** Removes the task, and returns the cost decrease. */
  final double removeTask(int taskIndex) {
    costDelta = 0;
    loads.remove(taskIndex, this);
    return -costDelta;
  }

  /**
   * Returns the cost increase of assigning the task, or infinity if it exceeds {@code maxCost} or
   * the assignment is infeasible.
   */
  final double probeAssignment(int taskIndex, int hostIndex, double maxCost) {
    costDelta = 0;
    costLimit = maxCost;
    isProbing = true;
    boolean isFeasible = loads.probeAssignment(taskIndex, hostIndex, this);
    isProbing = false;
    return isFeasible ? costDelta : Double.POSITIVE_INFINITY;
  }

  @Override
  public final boolean onLoadChange(int resourceIndex, long oldLoadTicks, long newLoadTicks) {
    costDelta += computeCostDelta(resourceIndex, oldLoadTicks, newLoadTicks);
    if (!isProbing) {
      onLoadCommitted(resourceIndex, oldLoadTicks, newLoadTicks);
    }
    return costDelta <= costLimit;
  }
}
