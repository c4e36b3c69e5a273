package io.github.spanwright.core.schedule;

import io.github.spanwright.core.model.Channel;
import io.github.spanwright.core.model.DataFile;
import java.util.List;

/**
 * A batch of files sent from one site to another.
 *
 * @param files the files
 * @param hops one hop per channel of the route
 * @param arrival the end of the last hop plus the route's latency, in seconds
 */
public record Transfer(List<DataFile> files, List<Hop> hops, double arrival) {
  /**
   * The interval in which a transfer occupies one channel.
   *
   * @param channel the channel
   * @param start the start time in seconds
   * @param end the end time in seconds
   */
  public record Hop(Channel channel, double start, double end) {}

  /** {@return the id of the source site} */
  public String from() {
    return hops.get(0).channel().from();
  }

  /** {@return the id of the target site} */
  public String to() {
    return hops.get(hops.size() - 1).channel().to();
  }

  /** {@return the total size of the files, in O(files)} */
  public long bytes() {
    return files.stream().mapToLong(DataFile::bytes).sum();
  }
}
