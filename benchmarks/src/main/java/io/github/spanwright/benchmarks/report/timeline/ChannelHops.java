package io.github.spanwright.benchmarks.report.timeline;

import io.github.spanwright.core.metrics.CompletedTransferTable;
import io.github.spanwright.core.metrics.Run;
import io.github.spanwright.core.model.Costs;
import io.github.spanwright.core.model.Route;
import io.github.spanwright.core.schedule.TransferTable;
import java.util.function.Consumer;

/** The hops of the transfers of a run, one per transfer and channel. */
@FunctionalInterface
interface ChannelHops {
  /**
   * One transfer on one channel.
   *
   * @param capacityFraction the fraction of the channel capacity that the transfer uses
   */
  record Hop(
      int transferIndex,
      int channelIndex,
      long startMicros,
      long endMicros,
      double capacityFraction) {}

  /** Passes each hop with a positive duration to {@code visitor}. */
  void forEach(Consumer<Hop> visitor);

  /** Returns the hops of a schedule, each of which reserves the full channel capacity. */
  static ChannelHops fromReservations(TransferTable table) {
    return visitor -> {
      for (int transferIndex = 0; transferIndex < table.size(); transferIndex++) {
        Route route = table.getRoute(transferIndex);
        for (int hopIndex = 0; hopIndex < route.getHopCount(); hopIndex++) {
          long startMicros = table.getHopStartMicros(transferIndex, hopIndex);
          long endMicros = table.getHopEndMicros(transferIndex, hopIndex);
          if (endMicros > startMicros) {
            visitor.accept(
                new Hop(transferIndex, route.getChannelIndex(hopIndex), startMicros, endMicros, 1));
          }
        }
      }
    };
  }

  /**
   * Returns the hops of a simulated run. A transfer uses all channels of its route simultaneously
   * and is approximated by its mean rate.
   */
  static ChannelHops fromFlows(Run run) {
    CompletedTransferTable transfers = run.transfers();
    Costs costs = run.problem().getCosts();
    return visitor -> {
      for (int transferIndex = 0; transferIndex < transfers.size(); transferIndex++) {
        Route route = transfers.getRoute(transferIndex);
        long startMicros = transfers.getStartMicros(transferIndex);
        long endMicros = transfers.getArrivalMicros(transferIndex);
        for (int hopIndex = 0;
            hopIndex < route.getHopCount() && endMicros > startMicros;
            hopIndex++) {
          long uncontendedMicros =
              costs.getHopMicros(
                  route.getChannelIndex(hopIndex),
                  transfers.getFileCount(transferIndex),
                  transfers.getBytes(transferIndex));
          visitor.accept(
              new Hop(
                  transferIndex,
                  route.getChannelIndex(hopIndex),
                  startMicros,
                  endMicros,
                  uncontendedMicros / (double) (endMicros - startMicros)));
        }
      }
    };
  }
}
