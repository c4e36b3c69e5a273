package io.github.spanwright.core.streaming;

import io.github.spanwright.core.model.Costs;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Route;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The channel part of {@link Loads}: the effect of sending a file once per frame. */
final class ChannelLoads {
  /** An operation on a file's transfer. */
  enum Change {
    ADD,
    REMOVE,
    /** Adds the transfer until {@link #endProbe()}. */
    PROBE
  }

  private final Platform platform;
  private final Costs costs;
  private final PlatformArrays platformArrays;
  private final long[] loadTicks;
  private final int firstChannelResourceIndex;
  private final int[] fileCountByChannel;

  /** For each channel without contention, the multiset of its files' hop times. */
  private final Map<Integer, SortedMap<Long, Integer>> hopTimeCountsByChannel = new HashMap<>();

  private int[] probedResources = new int[16];
  private long[] loadsBeforeProbe = new long[16];
  private int probedCount;

  ChannelLoads(Problem problem, PlatformArrays platformArrays, long[] loadTicks) {
    platform = problem.platform();
    costs = problem.getCosts();
    this.platformArrays = platformArrays;
    this.loadTicks = loadTicks;
    firstChannelResourceIndex = platform.getHostCount();
    fileCountByChannel = new int[platform.getNetwork().getChannelCount()];
  }

  /** Applies the change to each hop; returns false if there is no route or the listener aborts. */
  boolean applyTransfer(
      long bytes, int sourceIndex, int targetIndex, Change change, LoadChangeListener listener) {
    if (sourceIndex == targetIndex) {
      return true;
    }
    int channelIndex = platformArrays.findDirectChannel(sourceIndex, targetIndex);
    if (channelIndex != PlatformArrays.INDIRECT) {
      return applyHop(bytes, channelIndex, change, listener);
    }
    Route route = platform.findRoute(sourceIndex, targetIndex);
    if (route == null) {
      return false;
    }
    for (int hopIndex = 0; hopIndex < route.getHopCount(); hopIndex++) {
      if (!applyHop(bytes, route.getChannelIndex(hopIndex), change, listener)) {
        return false;
      }
    }
    return true;
  }

  long computeIdleLoad(long bytes, int sourceIndex, int targetIndex) {
    int channelIndex = platformArrays.findDirectChannel(sourceIndex, targetIndex);
    if (channelIndex != PlatformArrays.INDIRECT) {
      return computeIdleLoad(bytes, channelIndex);
    }
    Route route = platform.findRoute(sourceIndex, targetIndex);
    if (route == null) {
      return Micros.NEVER;
    }
    long maxLoadTicks = 0;
    for (int hopIndex = 0; hopIndex < route.getHopCount(); hopIndex++) {
      maxLoadTicks =
          Math.max(maxLoadTicks, computeIdleLoad(bytes, route.getChannelIndex(hopIndex)));
    }
    return maxLoadTicks;
  }

  private long computeIdleLoad(long bytes, int channelIndex) {
    platformArrays.visitCount++;
    return platformArrays.getLatencyTicks(channelIndex)
        + platformArrays.frameCosts.computeHopTime(channelIndex, bytes);
  }

  void endProbe() {
    while (probedCount > 0) {
      probedCount--;
      loadTicks[probedResources[probedCount]] = loadsBeforeProbe[probedCount];
    }
  }

  private boolean applyHop(
      long bytes, int channelIndex, Change change, LoadChangeListener listener) {
    platformArrays.visitCount++;
    int resourceIndex = firstChannelResourceIndex + channelIndex;
    long hopTicks = platformArrays.frameCosts.computeHopTime(channelIndex, bytes);
    long previousTicks = loadTicks[resourceIndex];
    long updatedTicks =
        change == Change.REMOVE
            ? removeAndComputeLoad(channelIndex, hopTicks)
            : computeLoadWithHop(channelIndex, hopTicks);
    loadTicks[resourceIndex] = updatedTicks;
    if (change == Change.PROBE) {
      saveLoad(resourceIndex, previousTicks);
      return listener.onLoadChange(resourceIndex, previousTicks, updatedTicks);
    }
    if (change == Change.ADD) {
      updateFileCount(channelIndex, hopTicks, 1);
    }
    listener.onLoadChange(resourceIndex, previousTicks, updatedTicks);
    return true;
  }

  /** Returns the load with one more hop; only a channel in use includes its latency. */
  private long computeLoadWithHop(int channelIndex, long hopTicks) {
    long channelLoadTicks = loadTicks[firstChannelResourceIndex + channelIndex];
    long latencyTicks = platformArrays.getLatencyTicks(channelIndex);
    return Micros.requireInRange(
        costs.isContended(channelIndex)
            ? Math.max(channelLoadTicks, latencyTicks) + hopTicks
            : Math.max(channelLoadTicks, latencyTicks + hopTicks));
  }

  private long removeAndComputeLoad(int channelIndex, long hopTicks) {
    updateFileCount(channelIndex, hopTicks, -1);
    if (fileCountByChannel[channelIndex] == 0) {
      return 0;
    }
    return costs.isContended(channelIndex)
        ? loadTicks[firstChannelResourceIndex + channelIndex] - hopTicks
        : platformArrays.getLatencyTicks(channelIndex) + getHopTimeCounts(channelIndex).lastKey();
  }

  private void updateFileCount(int channelIndex, long hopTicks, int fileCountDelta) {
    fileCountByChannel[channelIndex] += fileCountDelta;
    if (!costs.isContended(channelIndex)) {
      getHopTimeCounts(channelIndex)
          .merge(
              hopTicks,
              fileCountDelta,
              (previousCount, delta) -> previousCount + delta == 0 ? null : previousCount + delta);
    }
  }

  private SortedMap<Long, Integer> getHopTimeCounts(int channelIndex) {
    return hopTimeCountsByChannel.computeIfAbsent(channelIndex, unused -> new TreeMap<>());
  }

  private void saveLoad(int resourceIndex, long channelLoadTicks) {
    if (probedCount == probedResources.length) {
      probedResources = Arrays.copyOf(probedResources, 2 * probedCount);
      loadsBeforeProbe = Arrays.copyOf(loadsBeforeProbe, 2 * probedCount);
    }
    probedResources[probedCount] = resourceIndex;
    loadsBeforeProbe[probedCount++] = channelLoadTicks;
  }
}
