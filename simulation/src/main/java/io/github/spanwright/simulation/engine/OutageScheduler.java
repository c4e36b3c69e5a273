package io.github.spanwright.simulation.engine;

import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Network;
import io.github.spanwright.simulation.event.KeyedRandom;
import io.github.spanwright.simulation.scenario.Downtime;
import java.util.List;

/**
 * Schedules the events that are independent of the workload: link load changes, reboots and
 * outages.
 */
final class OutageScheduler {
  private final SimulationEngine engine;
  private final KeyedRandom downtimeRandom;

  /** For each site, the number of reboots in progress. */
  private final int[] activeRebootCounts;

  /** For each site or router, the number of outages in progress. */
  private final int[] activeOutageCounts;

  OutageScheduler(SimulationEngine engine, KeyedRandom rootRandom) {
    this.engine = engine;
    this.downtimeRandom = rootRandom.of("downtimes");
    activeRebootCounts = new int[engine.platform.getSiteCount()];
    activeOutageCounts = new int[engine.platform.getNetwork().getNodeCount()];
  }

  void scheduleInitialEvents() {
    for (int channelIndex = 0;
        channelIndex < engine.platform.getNetwork().getChannelCount();
        channelIndex++) {
      trackChannelLoad(channelIndex);
    }
    List<Downtime> downtimes = engine.scenario.downtimes();
    for (int i = 0; i < downtimes.size(); i++) {
      Downtime downtime = downtimes.get(i);
      String siteId = downtime.siteId();
      int[] sites =
          siteId == null
              ? engine.platform.getComputeSiteIndexes()
              : new int[] {engine.platform.site(siteId)};
      for (int siteIndex : sites) {
        KeyedRandom siteRandom = downtimeRandom.of(i).of(siteIndex);
        boolean occursOnce = downtime.meanIntervalSeconds() == Double.POSITIVE_INFINITY;
        long startMicros =
            Micros.of(downtime.startSeconds())
                + (occursOnce
                    ? 0
                    : siteRandom.sampleExponentialMicros(downtime.meanIntervalSeconds()));
        engine.clock.scheduleBackgroundAction(
            startMicros, () -> startDowntime(downtime, siteIndex, siteRandom.of(0)));
      }
    }
  }

  boolean isRebooting(int siteIndex) {
    return activeRebootCounts[siteIndex] > 0;
  }

  boolean isUp(int siteIndex) {
    return activeRebootCounts[siteIndex] == 0 && activeOutageCounts[siteIndex] == 0;
  }

  private void trackChannelLoad(int channelIndex) {
    updateBandwidth(channelIndex);
    long nextChangeMicros =
        engine.actualCosts.getBandwidthFactor(channelIndex).findNextChange(engine.now());
    engine.clock.scheduleBackgroundAction(nextChangeMicros, () -> trackChannelLoad(channelIndex));
  }

  private void updateBandwidth(int channelIndex) {
    Network network = engine.platform.getNetwork();
    boolean disconnected =
        activeOutageCounts[network.getSourceIndex(channelIndex)]
                + activeOutageCounts[network.getTargetIndex(channelIndex)]
            > 0;
    double factor =
        disconnected
            ? 0
            : engine.actualCosts.getBandwidthFactor(channelIndex).getValueAt(engine.now());
    engine.network.setBandwidth(channelIndex, factor * engine.costs.getBandwidth(channelIndex));
  }

  private void startDowntime(Downtime downtime, int siteIndex, KeyedRandom occurrenceRandom) {
    updateDowntimeCount(downtime.kind(), siteIndex, 1);
    if (downtime.kind() == Downtime.Kind.REBOOT) {
      engine.provisioner.rebootSite(siteIndex);
    }
    long recoveryMicros = engine.now() + Micros.ofUnbounded(downtime.durationSeconds());
    engine.clock.scheduleBackgroundAction(
        recoveryMicros,
        () -> {
          updateDowntimeCount(downtime.kind(), siteIndex, -1);
          engine.hostRegistry.reopenSite(siteIndex);
        });
    engine.clock.scheduleBackgroundAction(
        recoveryMicros + occurrenceRandom.sampleExponentialMicros(downtime.meanIntervalSeconds()),
        () -> startDowntime(downtime, siteIndex, occurrenceRandom.of(0)));
  }

  private void updateDowntimeCount(Downtime.Kind kind, int siteIndex, int delta) {
    if (kind == Downtime.Kind.REBOOT) {
      activeRebootCounts[siteIndex] += delta;
    } else {
      activeOutageCounts[siteIndex] += delta;
      Network network = engine.platform.getNetwork();
      network.getIncomingChannels().stream(siteIndex).forEach(this::updateBandwidth);
      network.getOutgoingChannels().stream(siteIndex).forEach(this::updateBandwidth);
    }
    engine.policy.onSiteStateChanged(siteIndex);
  }
}
