package io.github.spanwright.simulation.network;

import java.util.ArrayList;
import java.util.List;

/**
 * A capacity constraint shared by flow groups, with the working state of {@link
 * MaxMinFairAllocator}.
 */
final class SharedCapacity {
  /** The groups that have flows through this constraint. */
  final List<FlowGroup> users = new ArrayList<>();

  double capacity;
  double load;

  /** Whether this is the bottleneck of some group. Changes propagate only through bottlenecks. */
  boolean isBottleneck;

  long visitEpoch;
  int regionUserCount;
  int unfixedFlowCount;
  double remainingCapacity;
  boolean saturated;

  /** The value of {@link #computeFairRate()} when the constraint was last enqueued. */
  double fairRate;

  double computeFairRate() {
    return Math.max(0, remainingCapacity) / unfixedFlowCount;
  }
}
