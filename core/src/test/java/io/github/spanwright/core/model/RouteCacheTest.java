package io.github.spanwright.core.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RouteCacheTest {
  private static final int SITE_COUNT = 5;
  private static final int NODE_COUNT = 8;

  private static List<Integer> listNodeIndexes(Route route) {
    return route == null
        ? List.of()
        : IntStream.rangeClosed(0, route.getHopCount()).mapToObj(route::getNodeIndex).toList();
  }

  @Test
  void matchesBruteForceRoutes() {
    Random random = new Random(1);
    for (int iteration = 0; iteration < 300; iteration++) {
      int[][] bandwidths = new int[NODE_COUNT][NODE_COUNT];
      Platform platform = createRandomPlatform(bandwidths, random);
      for (int sourceIndex = 0; sourceIndex < SITE_COUNT; sourceIndex++) {
        for (int targetIndex = 0; targetIndex < SITE_COUNT; targetIndex++) {
          // Paths are enumerated in node order, and min returns the first of equal elements.
          List<Integer> expectedPath =
              enumeratePaths(List.of(sourceIndex), targetIndex, bandwidths)
                  .min(
                      Comparator.<List<Integer>>comparingInt(List::size)
                          .thenComparingInt(path -> -computeBottleneck(path, bandwidths)))
                  .orElse(List.of());
          assertThat(listNodeIndexes(platform.findRoute(sourceIndex, targetIndex)))
              .as("round %d", iteration)
              .isEqualTo(expectedPath);
        }
      }
    }
  }

  /**
   * Creates a platform with few distinct bandwidths, to cause ties, and fills {@code bandwidths}.
   */
  private static Platform createRandomPlatform(int[][] bandwidths, Random random) {
    PlatformBuilder platform = Platform.builder();
    IntStream.range(0, SITE_COUNT).forEach(nodeIndex -> platform.site("n" + nodeIndex));
    IntStream.range(SITE_COUNT, NODE_COUNT).forEach(nodeIndex -> platform.router("n" + nodeIndex));
    for (int i = 0; i < 14; i++) {
      int sourceIndex = random.nextInt(NODE_COUNT);
      int targetIndex = random.nextInt(NODE_COUNT);
      if (sourceIndex != targetIndex
          && bandwidths[sourceIndex][targetIndex] + bandwidths[targetIndex][sourceIndex] == 0) {
        bandwidths[sourceIndex][targetIndex] = 1 + random.nextInt(3);
        Link link =
            Link.between(
                "n" + sourceIndex, "n" + targetIndex, bandwidths[sourceIndex][targetIndex]);
        boolean oneWay = random.nextInt(4) == 0;
        bandwidths[targetIndex][sourceIndex] = oneWay ? 0 : bandwidths[sourceIndex][targetIndex];
        platform.link(oneWay ? link.asOneWay() : link);
      }
    }
    return platform.build();
  }

  private static Stream<List<Integer>> enumeratePaths(
      List<Integer> prefix, int targetIndex, int[][] bandwidths) {
    int lastNodeIndex = prefix.get(prefix.size() - 1);
    return lastNodeIndex == targetIndex
        ? Stream.of(prefix)
        : IntStream.range(0, NODE_COUNT)
            .filter(
                nextNodeIndex ->
                    bandwidths[lastNodeIndex][nextNodeIndex] > 0 && !prefix.contains(nextNodeIndex))
            .boxed()
            .flatMap(
                nextNodeIndex ->
                    enumeratePaths(
                        Stream.concat(prefix.stream(), Stream.of(nextNodeIndex)).toList(),
                        targetIndex,
                        bandwidths));
  }

  private static int computeBottleneck(List<Integer> path, int[][] bandwidths) {
    return IntStream.range(1, path.size())
        .map(i -> bandwidths[path.get(i - 1)][path.get(i)])
        .min()
        .orElse(0);
  }

  @Test
  void appliesExplicitRouteInOneDirection() {
    Platform platform =
        Platform.builder()
            .site("a")
            .site("b")
            .router("hub")
            .link("a", "b", 1)
            .link(Link.between("a", "hub", 1).withLatency(0.002))
            .link(Link.between("hub", "b", 1).withLatency(0.02))
            .route("a", "hub", "b")
            .build();

    assertThat(listNodeIndexes(platform.findRoute(0, 1))).containsExactly(0, 2, 1);
    assertThat(platform.findRoute(0, 1).getLatencyMicros()).isEqualTo(22_000);
    assertThat(listNodeIndexes(platform.findRoute(1, 0))).containsExactly(1, 0);
  }
}
