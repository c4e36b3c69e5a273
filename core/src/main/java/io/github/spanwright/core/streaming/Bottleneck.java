package io.github.spanwright.core.streaming;

import io.github.spanwright.core.model.Channel;
import io.github.spanwright.core.model.Host;

/** The host or channel with the highest load per frame, which determines the frame rate. */
public sealed interface Bottleneck {
  /**
   * A host, whose load is the sum of its tasks' run times.
   *
   * @param host the host
   */
  record OnHost(Host host) implements Bottleneck {
    @Override
    public String toString() {
      return "host " + host;
    }
  }

  /**
   * A channel, whose load is the hop times of its files plus its latency.
   *
   * @param channel the channel
   */
  record OnLink(Channel channel) implements Bottleneck {
    @Override
    public String toString() {
      return "link " + channel;
    }
  }
}
