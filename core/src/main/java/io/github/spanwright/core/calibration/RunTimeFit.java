package io.github.spanwright.core.calibration;

import io.github.spanwright.core.calibration.Measurements.RunStatistics;
import io.github.spanwright.core.internal.collect.StringIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.alg.util.UnionFind;

/**
 * Fits {@code seconds = work of the type / speed of the site} by alternating updates, until the
 * mean ratio of measured to fitted time is 1 for every type and site. That is the best fit under
 * multiplicative noise. An iteration takes O(pairs of type and site). Run times with estimates are
 * first divided by them.
 *
 * <p>The data determine only speed ratios, and only among sites connected by common types. Each
 * such component keeps the geometric mean of its prior speeds, or else 1.
 */
final class RunTimeFit {
  private static final int MAX_ITERATION_COUNT = 10_000;
  private static final double TOLERANCE = 1e-12;

  private record Entry(int typeIndex, int siteIndex, RunStatistics statistics) {}

  private final Measurements measurements;
  private final StringIndex typeIds = new StringIndex();
  private final StringIndex siteIds = new StringIndex();

  /** Excludes runs of zero duration, which do not determine a speed. */
  private final List<Entry> entries = new ArrayList<>();

  private final int[] runCountBySite;
  private final int[] runCountByType;
  private final double[] speeds;
  private final double[] workByType;

  RunTimeFit(Measurements measurements, Map<String, Double> priorSpeeds) {
    this.measurements = measurements;
    measurements.statisticsByType.forEach(
        (type, statisticsBySite) -> {
          int typeIndex = typeIds.intern(getFitKey(type));
          statisticsBySite.forEach(
              (siteId, statistics) ->
                  entries.add(new Entry(typeIndex, siteIds.intern(siteId), statistics)));
        });
    entries.removeIf(entry -> entry.statistics().normalizedSum == 0);
    entries.sort(Comparator.comparingInt(Entry::typeIndex));
    runCountBySite = new int[siteIds.size()];
    runCountByType = new int[typeIds.size()];
    for (Entry entry : entries) {
      runCountBySite[entry.siteIndex()] += entry.statistics().runCount;
      runCountByType[entry.typeIndex()] += entry.statistics().runCount;
    }
    speeds =
        siteIds.asList().stream()
            .mapToDouble(siteId -> priorSpeeds.getOrDefault(siteId, 1.0))
            .toArray();
    workByType = new double[typeIds.size()];
    double maxRelativeChange = 1;
    for (int iteration = 0;
        iteration < MAX_ITERATION_COUNT && maxRelativeChange > TOLERANCE;
        iteration++) {
      fitWorkByType();
      maxRelativeChange = fitSpeeds();
    }
    findSiteComponents()
        .forEach(componentSiteIndexes -> normalizeSpeeds(componentSiteIndexes, priorSpeeds));
    fitWorkByType();
  }

  private String getFitKey(String type) {
    return measurements.untypedTaskIds.contains(type) ? "" : type;
  }

  private void fitWorkByType() {
    Arrays.fill(workByType, 0);
    for (Entry entry : entries) {
      workByType[entry.typeIndex()] +=
          entry.statistics().normalizedSum
              * speeds[entry.siteIndex()]
              / runCountByType[entry.typeIndex()];
    }
  }

  /**
   * Updates the speeds for the current work per type, and returns the largest relative change of a
   * speed.
   */
  private double fitSpeeds() {
    double[] inverseSpeeds = new double[speeds.length];
    for (Entry entry : entries) {
      inverseSpeeds[entry.siteIndex()] +=
          entry.statistics().normalizedSum
              / workByType[entry.typeIndex()]
              / runCountBySite[entry.siteIndex()];
    }
    double maxRelativeChange = 0;
    for (int siteIndex = 0; siteIndex < speeds.length; siteIndex++) {
      if (runCountBySite[siteIndex] > 0) {
        maxRelativeChange =
            Math.max(maxRelativeChange, Math.abs(speeds[siteIndex] * inverseSpeeds[siteIndex] - 1));
        speeds[siteIndex] = 1 / inverseSpeeds[siteIndex];
      }
    }
    return maxRelativeChange;
  }

  private Collection<List<Integer>> findSiteComponents() {
    List<Integer> siteIndexes = IntStream.range(0, speeds.length).boxed().toList();
    UnionFind<Integer> components = new UnionFind<>(new HashSet<>(siteIndexes));
    for (int i = 1; i < entries.size(); i++) {
      if (entries.get(i).typeIndex() == entries.get(i - 1).typeIndex()) {
        components.union(entries.get(i).siteIndex(), entries.get(i - 1).siteIndex());
      }
    }
    return siteIndexes.stream().collect(Collectors.groupingBy(components::find)).values();
  }

  private void normalizeSpeeds(
      List<Integer> componentSiteIndexes, Map<String, Double> priorSpeeds) {
    List<Integer> sitesWithPrior =
        componentSiteIndexes.stream()
            .filter(siteIndex -> priorSpeeds.containsKey(siteIds.getName(siteIndex)))
            .toList();
    double logScale =
        (sitesWithPrior.isEmpty() ? componentSiteIndexes : sitesWithPrior)
            .stream()
                .mapToDouble(
                    siteIndex ->
                        Math.log(
                            priorSpeeds.getOrDefault(siteIds.getName(siteIndex), 1.0)
                                / speeds[siteIndex]))
                .average()
                .orElseThrow();
    componentSiteIndexes.forEach(siteIndex -> speeds[siteIndex] *= Math.exp(logScale));
  }

  List<SiteFit> getSiteFits() {
    return IntStream.range(0, speeds.length)
        .filter(siteIndex -> !siteIds.getName(siteIndex).isEmpty())
        .mapToObj(
            siteIndex ->
                new SiteFit(
                    siteIds.getName(siteIndex), runCountBySite[siteIndex], speeds[siteIndex]))
        .toList();
  }

  List<TypeFit> getTypeFits() {
    return measurements.statisticsByType.entrySet().stream()
        .map(typeEntry -> createTypeFit(typeEntry.getKey(), typeEntry.getValue()))
        .toList();
  }

  private TypeFit createTypeFit(String type, Map<String, RunStatistics> statisticsBySite) {
    double workPerEstimate = workByType[typeIds.indexOf(getFitKey(type))];
    Map<String, Double> meanSecondsBySite = new LinkedHashMap<>();
    int runCount = 0;
    double totalWork = 0;
    double sumOfSquares = 0;
    for (Map.Entry<String, RunStatistics> siteEntry : statisticsBySite.entrySet()) {
      RunStatistics statistics = siteEntry.getValue();
      double speed = speeds[siteIds.indexOf(siteEntry.getKey())];
      double fittedSeconds = workPerEstimate / speed;
      runCount += statistics.runCount;
      totalWork += statistics.totalSeconds * speed;
      sumOfSquares +=
          statistics.normalizedSumOfSquares / (fittedSeconds * fittedSeconds)
              - 2 * statistics.normalizedSum / fittedSeconds
              + statistics.runCount;
      meanSecondsBySite.put(siteEntry.getKey(), statistics.totalSeconds / statistics.runCount);
    }
    meanSecondsBySite.remove("");
    double relativeError = totalWork == 0 ? 0 : Math.sqrt(Math.max(0, sumOfSquares) / runCount);
    return new TypeFit(
        type,
        runCount,
        totalWork / runCount,
        relativeError,
        Collections.unmodifiableMap(meanSecondsBySite));
  }
}
