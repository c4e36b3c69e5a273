package io.github.spanwright.core.calibration;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Channel;
import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Route;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Attributes each transfer to the bottleneck link of its route. Transfers that overlap there shared
 * the link, so they are merged into one busy period.
 */
final class BottleneckAttribution {
  private record Endpoints(String from, String to) {}

  private record MeasuredRoute(List<Channel> channels, Channel bottleneck, double latency) {}

  private final Platform platform;
  private final String homeSiteId;
  private final Map<Endpoints, MeasuredRoute> routes = new HashMap<>();
  private final Map<Channel, List<TimedTransfer>> transfersByBottleneck = new LinkedHashMap<>();

  BottleneckAttribution(Platform platform) {
    this.platform = platform;
    homeSiteId = platform.getSiteId(platform.home());
  }

  void addTransfer(TimedTransfer transfer) {
    MeasuredRoute measuredRoute =
        routes.computeIfAbsent(new Endpoints(transfer.from(), transfer.to()), this::resolveRoute);
    transfersByBottleneck
        .computeIfAbsent(measuredRoute.bottleneck(), unused -> new ArrayList<>())
        .add(
            new TimedTransfer(
                "",
                "",
                transfer.files(),
                transfer.bytes(),
                transfer.start(),
                Math.max(0, transfer.seconds() - measuredRoute.latency())));
  }

  private MeasuredRoute resolveRoute(Endpoints endpoints) {
    String sourceSiteId = endpoints.from().isEmpty() ? homeSiteId : endpoints.from();
    if (endpoints.to().isEmpty()) {
      Channel onlyChannel = requireSingleChannel(sourceSiteId);
      return new MeasuredRoute(List.of(onlyChannel), onlyChannel, onlyChannel.link().latency());
    }
    Route route = platform.findRoute(platform.site(sourceSiteId), platform.site(endpoints.to()));
    if (route == null || route.getHopCount() == 0) {
      throw new BadInputException(
          "a transfer goes from '"
              + sourceSiteId
              + "' to '"
              + endpoints.to()
              + "', but no link does");
    }
    List<Channel> channels = new ArrayList<>();
    for (int hopIndex = 0; hopIndex < route.getHopCount(); hopIndex++) {
      channels.add(platform.getNetwork().getChannel(route.getChannelIndex(hopIndex)));
    }
    // Among equal bandwidths, prefer the link furthest from home, which the fewest routes share.
    if (!endpoints.to().equals(homeSiteId)) {
      Collections.reverse(channels);
    }
    Channel bottleneck =
        Collections.min(
            channels, Comparator.comparingDouble(channel -> channel.link().bandwidth()));
    return new MeasuredRoute(channels, bottleneck, Micros.toSeconds(route.getLatencyMicros()));
  }

  private Channel requireSingleChannel(String sourceSiteId) {
    List<Channel> outgoingChannels =
        IntStream.range(0, platform.getNetwork().getChannelCount())
            .mapToObj(platform.getNetwork()::getChannel)
            .filter(channel -> channel.from().equals(sourceSiteId))
            .toList();
    if (outgoingChannels.size() != 1) {
      throw new BadInputException(
          "%d links leave '%s', so the transfers need a column 'to'"
              .formatted(outgoingChannels.size(), sourceSiteId));
    }
    return outgoingChannels.get(0);
  }

  /**
   * Returns the fit of each bottleneck link, from the transfers in both directions.
   *
   * @param underestimateListener receives each link whose fit needed samples from congested
   *     intervals
   */
  Map<Link, LinkFit> fitLinks(Consumer<Link> underestimateListener) {
    Map<Channel, List<TimedTransfer>> periods = new LinkedHashMap<>();
    transfersByBottleneck.forEach(
        (channel, transfers) ->
            periods.put(
                channel,
                channel.link().contention() ? mergeIntoBusyPeriods(transfers) : transfers));
    Map<Channel, List<CongestionIntervals>> congestion = findCongestion(periods);
    Map<Link, List<TimedTransfer>> allSamples = new LinkedHashMap<>();
    Map<Link, List<TimedTransfer>> uncongestedSamples = new HashMap<>();
    periods.forEach(
        (channel, samples) -> {
          List<CongestionIntervals> congestionIntervals =
              congestion.getOrDefault(channel, List.of());
          allSamples.computeIfAbsent(channel.link(), unused -> new ArrayList<>()).addAll(samples);
          uncongestedSamples
              .computeIfAbsent(channel.link(), unused -> new ArrayList<>())
              .addAll(
                  samples.stream()
                      .filter(
                          sample ->
                              congestionIntervals.stream()
                                  .noneMatch(intervals -> intervals.overlaps(sample)))
                      .toList());
        });
    Map<Link, LinkFit> fits = new LinkedHashMap<>();
    allSamples.forEach(
        (link, samples) ->
            fits.put(
                link,
                selectFit(
                    link,
                    samples,
                    uncongestedSamples.getOrDefault(link, List.of()),
                    underestimateListener)));
    return fits;
  }

  /** Returns, for each bottleneck, the congestion on the channels that it shares with others. */
  private Map<Channel, List<CongestionIntervals>> findCongestion(
      Map<Channel, List<TimedTransfer>> periods) {
    Map<Channel, Set<Channel>> bottlenecksByChannel = new HashMap<>();
    for (MeasuredRoute measuredRoute : routes.values()) {
      measuredRoute
          .channels()
          .forEach(
              channel ->
                  bottlenecksByChannel
                      .computeIfAbsent(channel, unused -> new HashSet<>())
                      .add(measuredRoute.bottleneck()));
    }
    Map<Channel, List<CongestionIntervals>> congestion = new HashMap<>();
    bottlenecksByChannel.forEach(
        (channel, bottlenecks) -> {
          if (channel.link().contention() && bottlenecks.size() > 1) {
            CongestionIntervals intervals =
                new CongestionIntervals(
                    channel.link().bandwidth(),
                    bottlenecks.stream()
                        .flatMap(
                            bottleneckChannel ->
                                periods.getOrDefault(bottleneckChannel, List.of()).stream()
                                    .map(
                                        period ->
                                            new CongestionIntervals.Demand(
                                                period, bottleneckChannel.link().bandwidth())))
                        .toList());
            bottlenecks.forEach(
                bottleneckChannel ->
                    congestion
                        .computeIfAbsent(bottleneckChannel, unused -> new ArrayList<>())
                        .add(intervals));
          }
        });
    return congestion;
  }

  /** Prefers the uncongested samples, unless they are all small files whose overhead dominates. */
  private static LinkFit selectFit(
      Link link,
      List<TimedTransfer> allSamples,
      List<TimedTransfer> uncongestedSamples,
      Consumer<Link> underestimateListener) {
    LinkFit overallFit = fitLink(link, allSamples);
    if (uncongestedSamples.size() == allSamples.size()) {
      return overallFit;
    }
    if (uncongestedSamples.stream()
        .anyMatch(sample -> sample.bytes() > 0 && sample.seconds() > 0)) {
      LinkFit uncongestedFit = LinkFit.of(uncongestedSamples);
      if (uncongestedFit.separable() || uncongestedFit.bandwidth() >= overallFit.bandwidth()) {
        return uncongestedFit;
      }
    }
    underestimateListener.accept(link);
    return overallFit;
  }

  private static LinkFit fitLink(Link link, List<TimedTransfer> transfers) {
    try {
      return LinkFit.of(transfers);
    } catch (BadInputException e) {
      throw new BadInputException(
          "link '" + link.from() + "' to '" + link.to() + "': " + e.getMessage(), e);
    }
  }

  /** Returns, for each link on a measured route, the highest bandwidth observed through it. */
  Map<Link, Double> computeMinBandwidths(Map<Link, LinkFit> fits) {
    Map<Link, Double> minBandwidths = new HashMap<>();
    for (MeasuredRoute measuredRoute : routes.values()) {
      double bandwidth =
          Objects.requireNonNull(fits.get(measuredRoute.bottleneck().link())).bandwidth();
      measuredRoute
          .channels()
          .forEach(channel -> minBandwidths.merge(channel.link(), bandwidth, Math::max));
    }
    return minBandwidths;
  }

  /** Merges overlapping transfers; one with a start of NaN sorts last and overlaps nothing. */
  private static List<TimedTransfer> mergeIntoBusyPeriods(List<TimedTransfer> transfers) {
    transfers.sort(Comparator.comparingDouble(TimedTransfer::start));
    List<TimedTransfer> periods = new ArrayList<>();
    for (TimedTransfer nextTransfer : transfers) {
      int lastIndex = periods.size() - 1;
      if (lastIndex >= 0
          && nextTransfer.start()
              < periods.get(lastIndex).getEndSeconds() - CongestionIntervals.TOLERANCE_SECONDS) {
        periods.set(lastIndex, mergeTransfers(periods.get(lastIndex), nextTransfer));
      } else {
        periods.add(nextTransfer);
      }
    }
    return periods;
  }

  private static TimedTransfer mergeTransfers(TimedTransfer period, TimedTransfer nextTransfer) {
    return new TimedTransfer(
        "",
        "",
        period.files() + nextTransfer.files(),
        period.bytes() + nextTransfer.bytes(),
        period.start(),
        Math.max(period.getEndSeconds(), nextTransfer.getEndSeconds()) - period.start());
  }
}
