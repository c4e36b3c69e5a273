package io.github.spanwright.core.calibration;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jgrapht.alg.util.UnionFind;

/**
 * Infers a platform from measurements. The home site is the source of the first transfer. Sites
 * with a transfer between them get a link; the others share one uplink.
 */
final class InferredPlatform {
  /** The bandwidth of a link without measurements, in bytes per second (1 Gbit/s). */
  private static final double DEFAULT_BANDWIDTH = 125e6;

  private InferredPlatform() {}

  static Platform of(Measurements measurements) {
    Set<String> siteIds = new LinkedHashSet<>();
    measurements.transfers.forEach(
        transfer -> siteIds.addAll(List.of(transfer.from(), transfer.to())));
    siteIds.addAll(measurements.hostCountBySite.keySet());
    siteIds.remove("");
    String homeSiteId =
        measurements.transfers.stream()
            .findFirst()
            .map(TimedTransfer::from)
            .filter(sourceSiteId -> !sourceSiteId.isEmpty())
            .orElse("home");
    siteIds.add(homeSiteId);
    if (siteIds.size() == 1) {
      siteIds.add(createUniqueId("remote", siteIds));
    }
    PlatformBuilder platformBuilder = Platform.builder().home(homeSiteId);
    for (String siteId : siteIds) {
      boolean isStorageOnly =
          siteId.equals(homeSiteId) && !measurements.hostCountBySite.containsKey(homeSiteId);
      int hostCount = Math.max(1, measurements.hostCountBySite.getOrDefault(siteId, 1));
      platformBuilder.site(siteId, Pool.of(isStorageOnly ? 0 : hostCount, 1));
    }
    addLinks(platformBuilder, measurements.transfers, homeSiteId, siteIds);
    return platformBuilder.build();
  }

  private static void addLinks(
      PlatformBuilder platformBuilder,
      List<TimedTransfer> transfers,
      String homeSiteId,
      Set<String> siteIds) {
    UnionFind<String> components = new UnionFind<>(siteIds);
    Set<Set<String>> linkedPairs = new HashSet<>();
    for (TimedTransfer transfer : transfers) {
      String sourceSiteId = transfer.from().isEmpty() ? homeSiteId : transfer.from();
      String targetSiteId = transfer.to();
      if (!targetSiteId.isEmpty()
          && !targetSiteId.equals(sourceSiteId)
          && linkedPairs.add(Set.of(sourceSiteId, targetSiteId))) {
        platformBuilder.link(sourceSiteId, targetSiteId, DEFAULT_BANDWIDTH);
        components.union(sourceSiteId, targetSiteId);
      }
    }
    String hubId = homeSiteId;
    if (components.numberOfSets() > 2) {
      hubId = createUniqueId("wan", siteIds);
      platformBuilder.router(hubId).link(homeSiteId, hubId, DEFAULT_BANDWIDTH);
    }
    for (String siteId : siteIds) {
      if (!components.inSameSet(homeSiteId, siteId)) {
        platformBuilder.link(hubId, siteId, DEFAULT_BANDWIDTH);
        components.union(homeSiteId, siteId);
      }
    }
  }

  private static String createUniqueId(String name, Set<String> usedIds) {
    return usedIds.contains(name) ? createUniqueId(name + "+", usedIds) : name;
  }
}
