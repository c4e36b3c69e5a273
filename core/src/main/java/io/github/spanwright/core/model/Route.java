package io.github.spanwright.core.model;

/** The sequence of channels from one site to another. The route from a site to itself is empty. */
public final class Route {
  private final int[] nodeIndexes;
  private final int[] channelIndexes;
  private final long latencyMicros;

  Route(int[] nodeIndexes, int[] channelIndexes, long latencyMicros) {
    this.nodeIndexes = nodeIndexes;
    this.channelIndexes = channelIndexes;
    this.latencyMicros = latencyMicros;
  }

  /** {@return the number of channels} */
  public int getHopCount() {
    return channelIndexes.length;
  }

  /**
   * {@return the index of the channel at one hop}
   *
   * @param hopIndex the index of the hop
   */
  public int getChannelIndex(int hopIndex) {
    return channelIndexes[hopIndex];
  }

  /**
   * {@return the index of a node on the route}
   *
   * @param position from 0 for the source to the hop count for the target
   */
  public int getNodeIndex(int position) {
    return nodeIndexes[position];
  }

  /** {@return the index of the source site} */
  public int getSourceIndex() {
    return nodeIndexes[0];
  }

  /** {@return the index of the target site} */
  public int getTargetIndex() {
    return nodeIndexes[channelIndexes.length];
  }

  /** {@return the sum of the link latencies, in microseconds} */
  public long getLatencyMicros() {
    return latencyMicros;
  }
}
