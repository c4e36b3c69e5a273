package io.github.spanwright.simulation.network;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Computes max-min fair rates by progressive filling, restricted to the flow groups that a change
 * can affect.
 *
 * <p>Rates are max-min fair if and only if each group has a bottleneck: a saturated constraint on
 * which no flow is faster. The affected region therefore propagates only through bottlenecks. It is
 * filled with the capacity that outside groups leave unused, and is expanded if that saturates a
 * constraint used by an outside group.
 */
final class MaxMinFairAllocator {
  private final List<FlowGroup> region = new ArrayList<>();
  private final List<SharedCapacity> visitedConstraints = new ArrayList<>();
  private final Queue<SharedCapacity> constraintsByFairRate =
      new PriorityQueue<>((a, b) -> Double.compare(a.fairRate, b.fairRate));
  private long epoch;
  private int attachedGroupCount;

  /** Assigns new rates to {@code dirtyGroups} and to all groups that they affect. */
  void updateRates(List<FlowGroup> dirtyGroups) {
    if (dirtyGroups.size() == 1 && dirtyGroups.get(0).isIsolated()) {
      allocateIsolatedGroup(dirtyGroups.get(0));
      return;
    }
    do {
      collectRegion(dirtyGroups);
    } while (!fillRegion());
    for (int i = 0; i < visitedConstraints.size(); i++) {
      SharedCapacity constraint = visitedConstraints.get(i);
      constraint.isBottleneck = constraint.saturated;
      constraint.load =
          constraint.users.isEmpty() ? 0 : constraint.capacity - constraint.remainingCapacity;
    }
    for (int i = 0; i < region.size(); i++) {
      region.get(i).applyRate();
    }
  }

  /**
   * Fast path for a group that shares no channel, which is common when each site has a dedicated
   * link.
   */
  private static void allocateIsolatedGroup(FlowGroup group) {
    double minCapacity = Double.POSITIVE_INFINITY;
    for (SharedCapacity constraint : group.constraints) {
      minCapacity = Math.min(minCapacity, constraint.capacity);
    }
    for (SharedCapacity constraint : group.constraints) {
      constraint.isBottleneck = group.attached && constraint.capacity == minCapacity;
      constraint.load = group.attached ? minCapacity : 0;
    }
    group.nextRate = group.attached ? minCapacity / group.getFlowCount() : 0;
    group.applyRate();
  }

  private void collectRegion(List<FlowGroup> dirtyGroups) {
    epoch++;
    attachedGroupCount = 0;
    region.clear();
    visitedConstraints.clear();
    addToRegion(dirtyGroups);
    for (int i = 0; i < region.size(); i++) {
      FlowGroup group = region.get(i);
      for (SharedCapacity constraint : group.constraints) {
        if (constraint.visitEpoch != epoch) {
          visitConstraint(constraint);
        }
        constraint.remainingCapacity += group.load;
        constraint.unfixedFlowCount += group.getFlowCount();
        constraint.regionUserCount += group.attached ? 1 : 0;
      }
    }
    for (int i = 0; i < visitedConstraints.size(); i++) {
      SharedCapacity constraint = visitedConstraints.get(i);
      if (constraint.regionUserCount == constraint.users.size()) {
        // Discards the rounding error accumulated in the sums.
        constraint.remainingCapacity = constraint.capacity;
      }
    }
  }

  private void visitConstraint(SharedCapacity constraint) {
    visitedConstraints.add(constraint);
    constraint.visitEpoch = epoch;
    constraint.remainingCapacity = constraint.capacity - constraint.load;
    constraint.unfixedFlowCount = 0;
    constraint.regionUserCount = 0;
    constraint.saturated = false;
    if (constraint.isBottleneck) {
      addToRegion(constraint.users);
    }
  }

  private void addToRegion(List<FlowGroup> groups) {
    for (int i = 0; i < groups.size(); i++) {
      FlowGroup group = groups.get(i);
      if (group.regionEpoch != epoch) {
        group.regionEpoch = epoch;
        group.rateFixed = false;
        group.nextRate = 0;
        region.add(group);
        attachedGroupCount += group.attached ? 1 : 0;
      }
    }
  }

  /** Runs progressive filling on the region. Returns false if the region must be expanded. */
  private boolean fillRegion() {
    constraintsByFairRate.clear();
    if (tryFillSingleBottleneck()) {
      return true;
    }
    visitedConstraints.forEach(this::enqueueConstraint);
    for (SharedCapacity constraint = constraintsByFairRate.poll();
        constraint != null;
        constraint = constraintsByFairRate.poll()) {
      if (constraint.unfixedFlowCount == 0 || constraint.computeFairRate() > constraint.fairRate) {
        // Fair rates only increase as other rates are fixed, so a constraint is requeued lazily
        // when it is polled.
        enqueueConstraint(constraint);
      } else if (constraint.regionUserCount < constraint.users.size()) {
        constraint.isBottleneck = true;
        return false;
      } else {
        saturateConstraint(constraint);
      }
    }
    return true;
  }

  /**
   * Fast path without a priority queue for one bottleneck of all groups, such as a shared uplink.
   * Returns whether it applied.
   */
  private boolean tryFillSingleBottleneck() {
    SharedCapacity bottleneck = null;
    for (int i = 0; i < visitedConstraints.size(); i++) {
      SharedCapacity constraint = visitedConstraints.get(i);
      if (constraint.unfixedFlowCount > 0) {
        constraint.fairRate = constraint.computeFairRate();
        bottleneck =
            bottleneck == null || constraint.fairRate < bottleneck.fairRate
                ? constraint
                : bottleneck;
      }
    }
    if (bottleneck == null
        || bottleneck.regionUserCount < bottleneck.users.size()
        || bottleneck.regionUserCount < attachedGroupCount) {
      return false;
    }
    saturateConstraint(bottleneck);
    return true;
  }

  private static void saturateConstraint(SharedCapacity constraint) {
    constraint.saturated = true;
    for (int i = 0; i < constraint.users.size(); i++) {
      fixRate(constraint.users.get(i), constraint.fairRate);
    }
  }

  private void enqueueConstraint(SharedCapacity constraint) {
    if (constraint.unfixedFlowCount > 0) {
      constraint.fairRate = constraint.computeFairRate();
      constraintsByFairRate.add(constraint);
    }
  }

  private static void fixRate(FlowGroup group, double rate) {
    if (!group.rateFixed) {
      group.rateFixed = true;
      group.nextRate = rate;
      for (SharedCapacity constraint : group.constraints) {
        constraint.remainingCapacity -= rate * group.getFlowCount();
        constraint.unfixedFlowCount -= group.getFlowCount();
      }
    }
  }
}
