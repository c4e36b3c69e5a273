package io.github.spanwright.simulation.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.spanwright.core.model.Micros;
import io.github.spanwright.simulation.event.EventScheduler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Compares with a reference implementation that recomputes all rates at every change. */
class FlowNetworkTest {
  private static final int CHANNEL_COUNT = 7;

  /** The channel that gives each flow its full bandwidth. */
  private static final int UNCONTENDED_CHANNEL_INDEX = 0;

  private record FlowRequest(List<Integer> path, double start, double bytes) {}

  @Test
  void incrementalUpdatesMatchFullRecomputation() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      double[] bandwidths = random.ints(CHANNEL_COUNT, 1, 9).asDoubleStream().toArray();
      List<FlowRequest> requests = new ArrayList<>();
      for (int i = 0; i < 25; i++) {
        List<Integer> path =
            random.ints(random.nextInt(1, 4), 0, CHANNEL_COUNT).distinct().boxed().toList();
        requests.add(new FlowRequest(path, random.nextInt(40), random.nextInt(1, 30)));
      }
      assertThat(simulateEndTimes(bandwidths, requests))
          .as("seed %d", seed)
          .containsExactly(computeReferenceEndTimes(bandwidths, requests), within(1e-4));
    }
  }

  private static double[] simulateEndTimes(double[] bandwidths, List<FlowRequest> requests) {
    EventScheduler clock = new EventScheduler();
    FlowNetwork network =
        new FlowNetwork(
            clock, CHANNEL_COUNT, channelIndex -> channelIndex != UNCONTENDED_CHANNEL_INDEX);
    IntStream.range(0, CHANNEL_COUNT)
        .forEach(channelIndex -> network.setBandwidth(channelIndex, bandwidths[channelIndex]));
    double[] endTimes = new double[requests.size()];
    for (int i : IntStream.range(0, endTimes.length).toArray()) {
      FlowRequest request = requests.get(i);
      FlowGroup group =
          network.getFlowGroup(
              request.path().stream().mapToInt(channelIndex -> channelIndex).toArray());
      clock.scheduleAction(
          Micros.of(request.start()),
          () ->
              group.startFlow(
                  request.bytes(), () -> endTimes[i] = Micros.toSeconds(clock.getNowMicros())));
    }
    boolean progressed = true;
    while (progressed) {
      progressed = clock.fireDueTimers() || network.updateRates() || clock.advanceTime();
    }
    return endTimes;
  }

  private static double[] computeReferenceEndTimes(
      double[] bandwidths, List<FlowRequest> requests) {
    double[] remainingBytes = requests.stream().mapToDouble(FlowRequest::bytes).toArray();
    double[] endTimes = new double[remainingBytes.length];
    double now = 0;
    while (DoubleStream.of(endTimes).anyMatch(end -> end == 0)) {
      List<Integer> activeFlows = new ArrayList<>();
      double nextEventTime = Double.POSITIVE_INFINITY;
      for (int i = 0; i < remainingBytes.length; i++) {
        if (requests.get(i).start() > now) {
          nextEventTime = Math.min(nextEventTime, requests.get(i).start());
        } else if (endTimes[i] == 0) {
          activeFlows.add(i);
        }
      }
      double[] rates = computeFairRates(bandwidths, requests, activeFlows);
      for (int i : activeFlows) {
        nextEventTime = Math.min(nextEventTime, now + remainingBytes[i] / rates[i]);
      }
      for (int i : activeFlows) {
        remainingBytes[i] -= rates[i] * (nextEventTime - now);
        endTimes[i] = remainingBytes[i] < 1e-9 ? nextEventTime : 0;
      }
      now = nextEventTime;
    }
    return endTimes;
  }

  /**
   * Increases all rates uniformly and fixes each flow's rate once one of its channels is saturated.
   */
  private static double[] computeFairRates(
      double[] bandwidths, List<FlowRequest> requests, List<Integer> activeFlows) {
    double[] rates = new double[requests.size()];
    double[] remainingBandwidths = bandwidths.clone();
    List<Integer> unfixedFlows = new ArrayList<>(activeFlows);
    while (!unfixedFlows.isEmpty()) {
      int[] flowCounts = new int[CHANNEL_COUNT];
      unfixedFlows.forEach(
          i -> requests.get(i).path().forEach(channelIndex -> flowCounts[channelIndex]++));
      flowCounts[UNCONTENDED_CHANNEL_INDEX] = Math.min(1, flowCounts[UNCONTENDED_CHANNEL_INDEX]);
      double rateIncrement =
          IntStream.range(0, CHANNEL_COUNT)
              .filter(channelIndex -> flowCounts[channelIndex] > 0)
              .mapToDouble(
                  channelIndex -> remainingBandwidths[channelIndex] / flowCounts[channelIndex])
              .min()
              .orElseThrow();
      unfixedFlows.forEach(i -> rates[i] += rateIncrement);
      Arrays.setAll(
          remainingBandwidths,
          channelIndex ->
              remainingBandwidths[channelIndex] - rateIncrement * flowCounts[channelIndex]);
      unfixedFlows.removeIf(
          i ->
              requests.get(i).path().stream()
                  .anyMatch(channelIndex -> remainingBandwidths[channelIndex] < 1e-12));
    }
    return rates;
  }
}
