package io.github.spanwright.simulation.network;

import io.github.spanwright.simulation.event.EventScheduler;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Indexed channels and their flows. Rates change only in {@link #updateRates}. */
public final class FlowNetwork {
  private final EventScheduler clock;
  private final SharedCapacity[] channels;
  private final IntPredicate contended;
  private final Map<IntList, FlowGroup> groupByPath = new HashMap<>();
  private final List<FlowGroup> dirtyGroups = new ArrayList<>();
  private final MaxMinFairAllocator allocator = new MaxMinFairAllocator();

  /**
   * Creates channels with zero bandwidth.
   *
   * @param contended whether a channel's flows share its bandwidth; otherwise each gets the full
   *     bandwidth
   */
  public FlowNetwork(EventScheduler clock, int channelCount, IntPredicate contended) {
    this.clock = clock;
    this.contended = contended;
    channels = new SharedCapacity[channelCount];
    Arrays.setAll(channels, channelIndex -> new SharedCapacity());
  }

  /** Returns the group of the flows along {@code path}, a non-empty list of channel indexes. */
  public FlowGroup getFlowGroup(int... path) {
    return groupByPath.computeIfAbsent(
        new IntArrayList(path),
        key ->
            new FlowGroup(
                this,
                clock,
                selectChannels(path, contended),
                selectChannels(path, contended.negate())));
  }

  private List<SharedCapacity> selectChannels(int[] path, IntPredicate channelFilter) {
    return IntStream.of(path)
        .filter(channelFilter)
        .mapToObj(channelIndex -> channels[channelIndex])
        .toList();
  }

  public double getBandwidth(int channelIndex) {
    return channels[channelIndex].capacity;
  }

  public void setBandwidth(int channelIndex, double bytesPerSecond) {
    channels[channelIndex].capacity = bytesPerSecond;
    channels[channelIndex].users.forEach(this::markDirty);
  }

  void markDirty(FlowGroup group) {
    if (!group.dirty) {
      group.dirty = true;
      dirtyGroups.add(group);
    }
  }

  /** Recomputes the flow rates. Returns false if nothing changed since the last call. */
  public boolean updateRates() {
    if (dirtyGroups.isEmpty()) {
      return false;
    }
    for (int i = 0; i < dirtyGroups.size(); i++) {
      dirtyGroups.get(i).updateMembership();
    }
    allocator.updateRates(dirtyGroups);
    for (int i = 0; i < dirtyGroups.size(); i++) {
      dirtyGroups.get(i).dirty = false;
    }
    dirtyGroups.clear();
    return true;
  }
}
