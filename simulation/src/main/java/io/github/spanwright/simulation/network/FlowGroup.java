package io.github.spanwright.simulation.network;

import io.github.spanwright.core.model.Micros;
import io.github.spanwright.simulation.event.EventScheduler;
import io.github.spanwright.simulation.event.Timer;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;

/**
 * The flows along one list of channels. They have the same rate and share a virtual clock that
 * counts the bytes served per flow, so the cost of a rate change is independent of the flow count.
 */
public final class FlowGroup extends Timer {
  private static final double HALF_MICROSECOND = 0.5e-6;

  /**
   * The contended channels, followed by {@link #uncontendedLimit} if any channel is uncontended.
   */
  final SharedCapacity[] constraints;

  boolean dirty;
  boolean attached;
  long regionEpoch;
  boolean rateFixed;
  double nextRate;

  /** The total rate of the group on each constraint, as of the last allocation. */
  double load;

  private final FlowNetwork network;
  private final EventScheduler clock;
  private final SharedCapacity[] uncontended;

  /** A single constraint that represents the channels that give each flow their full bandwidth. */
  private final SharedCapacity uncontendedLimit = new SharedCapacity();

  private final Queue<Flow> flows =
      new PriorityQueue<>((a, b) -> Double.compare(a.finishServedBytes, b.finishServedBytes));
  private double rate;
  private double servedBytesAtUpdate;
  private long lastUpdateMicros;

  FlowGroup(
      FlowNetwork network,
      EventScheduler clock,
      List<SharedCapacity> contended,
      List<SharedCapacity> uncontended) {
    this.network = network;
    this.clock = clock;
    this.uncontended = uncontended.toArray(new SharedCapacity[0]);
    constraints =
        Stream.concat(contended.stream(), Stream.of(uncontendedLimit).limit(uncontended.size()))
            .toArray(SharedCapacity[]::new);
  }

  /** Starts a flow at the current time. */
  public Flow startFlow(double bytes, Runnable onCompletion) {
    if (flows.isEmpty()) {
      servedBytesAtUpdate = 0;
      lastUpdateMicros = clock.getNowMicros();
    }
    Flow flow = new Flow(this, bytes, getServedBytes() + bytes, onCompletion);
    flows.add(flow);
    network.markDirty(this);
    return flow;
  }

  int getFlowCount() {
    return flows.size();
  }

  /** Returns whether no other group has flows through this group's constraints. */
  boolean isIsolated() {
    for (SharedCapacity constraint : constraints) {
      if (constraint.users.size() > (attached ? 1 : 0)) {
        return false;
      }
    }
    return true;
  }

  double getServedBytes() {
    return servedBytesAtUpdate + rate * Micros.toSeconds(clock.getNowMicros() - lastUpdateMicros);
  }

  /**
   * Registers the group as a user of its channels if it has flows, and deregisters it otherwise.
   */
  void updateMembership() {
    if (attached == flows.isEmpty()) {
      attached = !attached;
      updateUserLists(constraints);
      updateUserLists(uncontended);
    }
    double minCapacity = Double.POSITIVE_INFINITY;
    for (SharedCapacity channel : uncontended) {
      minCapacity = Math.min(minCapacity, channel.capacity);
    }
    uncontendedLimit.capacity = minCapacity * flows.size();
  }

  private void updateUserLists(SharedCapacity[] capacities) {
    for (SharedCapacity constraint : capacities) {
      if (attached) {
        constraint.users.add(this);
      } else {
        constraint.users.remove(this);
      }
    }
  }

  /** Switches to {@link #nextRate} and reschedules the next flow completion. */
  void applyRate() {
    load = nextRate * flows.size();
    if (nextRate == rate && !dirty) {
      return;
    }
    servedBytesAtUpdate = getServedBytes();
    lastUpdateMicros = clock.getNowMicros();
    rate = nextRate;
    Flow nextFlow = flows.peek();
    if (nextFlow == null || rate == 0) {
      clock.cancelTimer(this);
    } else {
      clock.setTimer(
          this,
          lastUpdateMicros
              + Micros.of(Math.max(0, nextFlow.finishServedBytes - servedBytesAtUpdate) / rate));
    }
  }

  @Override
  protected void onExpired() {
    network.markDirty(this);
    do {
      flows.remove().onCompletion.run();
    } while (!flows.isEmpty()
        && flows.element().finishServedBytes < getServedBytes() + rate * HALF_MICROSECOND);
  }
}
