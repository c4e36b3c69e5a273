package io.github.spanwright.core.streaming;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Route;
import java.util.Arrays;

/** Flat arrays of the platform data that inner loops read. Not thread-safe. */
final class PlatformArrays {
  /** The result of {@link #findDirectChannel} if the route has several hops or does not exist. */
  static final int INDIRECT = -1;

  private static final int UNKNOWN = -2;

  /** See {@link Loads#getVisitCount}. */
  long visitCount;

  final FrameCosts frameCosts;

  private final Platform platform;
  private final int[] poolByHost;
  private final long[] latencyTicks;

  /** Indexed by source and target; rows and entries are computed lazily. */
  private final int[][] directChannels;

  PlatformArrays(Platform platform, FrameCosts frameCosts) {
    this.platform = platform;
    this.frameCosts = frameCosts;
    poolByHost = new int[platform.getHostCount()];
    for (int poolIndex = 0; poolIndex < platform.getPoolCount(); poolIndex++) {
      Arrays.fill(
          poolByHost,
          platform.getFirstHostIndex(poolIndex),
          platform.getFirstHostIndex(poolIndex + 1),
          poolIndex);
    }
    latencyTicks = new long[platform.getNetwork().getChannelCount()];
    for (int channelIndex = 0; channelIndex < latencyTicks.length; channelIndex++) {
      latencyTicks[channelIndex] =
          frameCosts.toTicks(platform.getNetwork().getChannel(channelIndex).link().latency());
    }
    directChannels = new int[platform.getSiteCount()][];
  }

  int getPoolIndex(int hostIndex) {
    return poolByHost[hostIndex];
  }

  long getLatencyTicks(int channelIndex) {
    return latencyTicks[channelIndex];
  }

  /** Returns the channel index of a single-hop route, or {@link #INDIRECT}. */
  int findDirectChannel(int sourceIndex, int targetIndex) {
    int[] row = directChannels[sourceIndex];
    if (row == null) {
      row = new int[directChannels.length];
      Arrays.fill(row, UNKNOWN);
      directChannels[sourceIndex] = row;
    }
    if (row[targetIndex] == UNKNOWN) {
      Route route = platform.findRoute(sourceIndex, targetIndex);
      row[targetIndex] =
          route != null && route.getHopCount() == 1 ? route.getChannelIndex(0) : INDIRECT;
    }
    return row[targetIndex];
  }
}
