package io.github.spanwright.core.calibration;

import io.github.spanwright.core.model.Micros;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The intervals in which a channel may have been congested: several transfers used it, and the sum
 * of their bottleneck bandwidths exceeded its own.
 */
final class CongestionIntervals {
  /** Logged times are rounded, so consecutive transfers may appear to overlap by this much. */
  static final double TOLERANCE_SECONDS = Micros.toSeconds(1);

  private record DemandChange(double timeSeconds, int flowCountDelta, double demandDelta) {}

  /** The end of each congested interval, by its start. */
  private final NavigableMap<Double, Double> endByStart = new TreeMap<>();

  /** A period with a demand in bytes per second. */
  record Demand(TimedTransfer period, double bandwidth) {}

  CongestionIntervals(double bandwidth, List<Demand> flows) {
    List<DemandChange> changes = new ArrayList<>();
    for (Demand flow : flows) {
      if (flow.period.start() < flow.period.getEndSeconds()) {
        changes.add(new DemandChange(flow.period.start(), 1, flow.bandwidth));
        changes.add(new DemandChange(flow.period.getEndSeconds(), -1, -flow.bandwidth));
      }
    }
    changes.sort(Comparator.comparingDouble(DemandChange::timeSeconds));
    int flowCount = 0;
    double demand = 0;
    double previousSeconds = 0;
    for (DemandChange change : changes) {
      if (flowCount > 1
          && demand > bandwidth
          && change.timeSeconds > previousSeconds + TOLERANCE_SECONDS) {
        endByStart.put(previousSeconds, change.timeSeconds);
      }
      flowCount += change.flowCountDelta;
      demand += change.demandDelta;
      previousSeconds = change.timeSeconds;
    }
  }

  boolean overlaps(TimedTransfer period) {
    Map.Entry<Double, Double> precedingInterval = endByStart.lowerEntry(period.getEndSeconds());
    return precedingInterval != null && precedingInterval.getValue() > period.start();
  }
}
