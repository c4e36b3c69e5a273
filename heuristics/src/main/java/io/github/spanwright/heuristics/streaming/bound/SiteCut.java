package io.github.spanwright.heuristics.streaming.bound;

import io.github.spanwright.core.model.Costs;
import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.streaming.FrameCosts;
import java.util.Arrays;

/**
 * The incoming or outgoing channels of a site, modeled as bins that files share within one period.
 */
public final class SiteCut {
  private final double[] bytesPerTick;
  private final long[] latencyTicks;

  /** The minimum per-file overhead in bytes; can be negative because times are rounded. */
  private final double overheadBytes;

  /**
   * Whether transfer loads are not additive: a channel has no contention, or the cost model is not
   * linear.
   */
  private final boolean isUnlimited;

  private double[] capacities = new double[0];
  private long cachedPeriodTicks = -1;

  SiteCut(Problem problem, FrameCosts frameCosts, int[] channels) {
    Costs costs = problem.getCosts();
    isUnlimited = !costs.isLinear() || !Arrays.stream(channels).allMatch(costs::isContended);
    bytesPerTick = new double[channels.length];
    latencyTicks = new long[channels.length];
    double minOverheadBytes = Double.MAX_VALUE;
    for (int i = 0; i < channels.length; i++) {
      Link link = problem.platform().getNetwork().getChannel(channels[i]).link();
      bytesPerTick[i] = costs.getBandwidth(channels[i]) / frameCosts.getTicksPerSecond();
      latencyTicks[i] = frameCosts.toTicks(link.latency());
      minOverheadBytes =
          Math.min(minOverheadBytes, (frameCosts.toTicks(link.perFile()) - 0.5) * bytesPerTick[i]);
    }
    overheadBytes = minOverheadBytes;
  }

  /**
   * Returns whether the first {@code fileCount} files may all be transferred within the period;
   * {@code fileSizes} is in ascending order.
   */
  public boolean mayTransferFiles(long[] fileSizes, int fileCount, long periodTicks) {
    if (isUnlimited || fileCount <= 0) {
      return true;
    }
    if (periodTicks != cachedPeriodTicks) {
      capacities = new double[latencyTicks.length];
      Arrays.setAll(capacities, i -> Math.max(0, periodTicks - latencyTicks[i]) * bytesPerTick[i]);
      Arrays.sort(capacities);
      cachedPeriodTicks = periodTicks;
    }
    double[] itemSizes = new double[fileCount];
    Arrays.setAll(itemSizes, i -> fileSizes[i] + overheadBytes);
    return BinPackingBounds.mayFit(capacities, binIndex -> 1, itemSizes, fileCount);
  }
}
