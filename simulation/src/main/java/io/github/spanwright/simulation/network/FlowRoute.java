package io.github.spanwright.simulation.network;

import io.github.spanwright.core.model.Costs;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Route;
import java.util.stream.IntStream;

/**
 * Maps transfers on a route to flows. A transfer is one flow along the entire route, plus one flow
 * on each contended channel with a per-file overhead, so that the overhead loads only that channel.
 */
public final class FlowRoute {
  public final Route route;

  private final boolean hasBusyLink;

  private final Costs costs;
  private final FlowNetwork network;
  private final FlowGroup group;
  private final double minBandwidth;
  private final int[] contendedOverheadChannels;
  private final boolean usesRawBytes;

  public FlowRoute(Route route, Costs costs, FlowNetwork network) {
    this.route = route;
    this.costs = costs;
    this.network = network;
    int[] channels = IntStream.range(0, route.getHopCount()).map(route::getChannelIndex).toArray();
    group = network.getFlowGroup(channels);
    hasBusyLink =
        IntStream.of(channels)
            .anyMatch(channelIndex -> costs.getChannelAvailableMicros(channelIndex) > 0);
    minBandwidth = IntStream.of(channels).mapToDouble(costs::getBandwidth).min().orElseThrow();
    int[] overheadChannels =
        IntStream.of(channels)
            .filter(channelIndex -> computeFileOverheadMicros(channelIndex, 1) > 0)
            .toArray();
    contendedOverheadChannels = IntStream.of(overheadChannels).filter(costs::isContended).toArray();
    usesRawBytes = costs.isLinear() && overheadChannels.length == contendedOverheadChannels.length;
  }

  /**
   * Returns the earliest start of a flow under the links' {@code busyUntil}. As in a plan, a busy
   * link delays only its own hop and the later ones, which may be shorter than the whole flow.
   */
  public long computeEarliestStart(int fileCount, long bytes) {
    long earliestEndMicros = 0;
    long longestHopMicros = 0;
    for (int hopIndex = hasBusyLink ? route.getHopCount() - 1 : -1; hopIndex >= 0; hopIndex--) {
      longestHopMicros =
          Math.max(
              longestHopMicros,
              costs.getHopMicros(route.getChannelIndex(hopIndex), fileCount, bytes));
      earliestEndMicros =
          Math.max(
              earliestEndMicros,
              costs.getChannelAvailableMicros(route.getChannelIndex(hopIndex)) + longestHopMicros);
    }
    return earliestEndMicros - longestHopMicros;
  }

  public int getFlowCount() {
    return 1 + contendedOverheadChannels.length;
  }

  /**
   * Starts the flows of one transfer and returns the main flow. Each flow runs {@code
   * onCompletion}.
   */
  public Flow startFlows(int fileCount, long bytes, Runnable onCompletion) {
    for (int channelIndex : contendedOverheadChannels) {
      double overheadBytes =
          Micros.toSeconds(computeFileOverheadMicros(channelIndex, fileCount))
              * costs.getBandwidth(channelIndex);
      network.getFlowGroup(channelIndex).startFlow(overheadBytes, onCompletion);
    }
    return group.startFlow(
        usesRawBytes ? (double) bytes : computeEquivalentBytes(fileCount, bytes), onCompletion);
  }

  private long computeFileOverheadMicros(int channelIndex, int fileCount) {
    return costs.getHopMicros(channelIndex, fileCount, 0) - costs.getHopMicros(channelIndex, 0, 0);
  }

  /**
   * Returns the byte count whose duration on the idle route equals the duration in the cost model.
   */
  private double computeEquivalentBytes(int fileCount, long bytes) {
    long maxHopMicros = 0;
    for (int hopIndex = 0; hopIndex < route.getHopCount(); hopIndex++) {
      int channelIndex = route.getChannelIndex(hopIndex);
      int overheadFileCount = costs.isContended(channelIndex) ? 0 : fileCount;
      maxHopMicros =
          Math.max(maxHopMicros, costs.getHopMicros(channelIndex, overheadFileCount, bytes));
    }
    return Micros.toSeconds(maxHopMicros) * minBandwidth;
  }
}
