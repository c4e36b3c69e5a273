package io.github.spanwright.core.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalibrationTest {
  private static final Platform GRID =
      Platform.builder()
          .site("home")
          .site("a", Pool.of(1, 1), Pool.of(1, 3))
          .site("b", Pool.of(1, 2))
          .router("wan")
          .link("home", "wan", 50)
          .link(Link.between("wan", "a", 10).withLatency(1))
          .link("wan", "b", 10)
          .build();

  /** Returns a lognormal sample with mean 1. */
  private static double sampleNoise(Random random) {
    return Math.exp(0.2 * random.nextGaussian() - 0.02);
  }

  @Test
  void reproducesLinkFitOfPaper() {
    LinkFit fit =
        LinkFit.of(
            List.of(
                TimedTransfer.ofIsolated(10_000, 15.49e9, 15.49e9 / 5.06e6),
                TimedTransfer.ofIsolated(13_672, 424.42e9, 424.42e9 / 28.92e6)));
    assertThat(fit.bandwidth()).isCloseTo(38.4e6, withinPercentage(0.2));
    assertThat(fit.perFile()).isCloseTo(0.266, withinPercentage(0.2));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void recoversLinkFromNoisyLog(int seed) {
    Random random = new Random(seed);
    List<TimedTransfer> transfers = new ArrayList<>();
    for (int i = 0; i < 5_000; i++) {
      int fileCount = 1 + random.nextInt(5);
      double bytes = Math.pow(10, 3 + 7 * random.nextDouble());
      transfers.add(
          TimedTransfer.ofIsolated(
              fileCount, bytes, (fileCount * 0.3 + bytes / 40e6) * sampleNoise(random)));
    }
    LinkFit fit = LinkFit.of(transfers);
    assertThat(fit.bandwidth()).isCloseTo(40e6, withinPercentage(2));
    assertThat(fit.perFile()).isCloseTo(0.3, withinPercentage(2));
    assertThat(fit.error()).isCloseTo(0.2, withinPercentage(5));
  }

  @Test
  void handlesInseparableAndNegativeOverhead() {
    assertThat(
            LinkFit.of(
                List.of(TimedTransfer.ofIsolated(1, 10, 2), TimedTransfer.ofIsolated(3, 30, 6))))
        .isEqualTo(new LinkFit(2, 5, 0, 0, false));
    LinkFit fit =
        LinkFit.of(List.of(TimedTransfer.ofIsolated(1, 10, 1), TimedTransfer.ofIsolated(1, 20, 3)));
    assertThat(fit.perFile()).isZero();
    assertThat(fit.bandwidth()).isCloseTo(8, withinPercentage(1e-6));
  }

  @Test
  void mergesOverlappingTransfersOnBottleneck() {
    Measurements measurements =
        new Measurements()
            .transfer(new TimedTransfer("home", "a", 1, 300, 0, 11))
            .transfer(new TimedTransfer("home", "a", 1, 300, 2, 9))
            .transfer(new TimedTransfer("a", "home", 1, 100, 3, 4));
    List<Link> links = Calibration.of(measurements, GRID).platform().links();
    assertThat(links.get(1).bandwidth()).isCloseTo(100, withinPercentage(1e-6));
    assertThat(links.get(1).perFile()).isCloseTo(2, withinPercentage(1e-6));
    assertThat(links.get(0).bandwidth()).isEqualTo(links.get(1).bandwidth());
    assertThat(links.get(2)).isEqualTo(GRID.links().get(2));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void separatesSpeedFromTaskMix(int seed) {
    Random random = new Random(seed);
    Measurements measurements = new Measurements();
    for (int i = 0; i < 10_000; i++) {
      boolean isFastSite = random.nextBoolean();
      boolean isLong = random.nextDouble() < (isFastSite ? 0.9 : 0.1);
      double seconds = (isLong ? 100 : 5) / (isFastSite ? 4.0 : 1.0) * sampleNoise(random);
      measurements.run(isLong ? "long" : "short", isFastSite ? "b" : "a", seconds);
    }
    Calibration calibration = Calibration.of(measurements, GRID);
    for (TypeFit typeFit : calibration.getTypeFits()) {
      assertThat(typeFit.work())
          .isCloseTo(typeFit.type().equals("long") ? 100 : 5, withinPercentage(2));
    }
    assertThat(calibration.platform().pool(0).speed()).isCloseTo(0.5, withinPercentage(2));
    assertThat(calibration.platform().pool(1).speed()).isCloseTo(1.5, withinPercentage(2));
    assertThat(calibration.platform().pool(2).speed()).isCloseTo(4, withinPercentage(2));
  }

  @Test
  void usesEstimatesToSeparateSizeFromSpeed() {
    Measurements measurements =
        new Measurements()
            .run("x", "a", 10, OptionalDouble.of(1))
            .run("x", "b", 20, OptionalDouble.of(8));
    Calibration calibration = Calibration.of(measurements, GRID);
    assertThat(calibration.sites().get(1).speed()).isCloseTo(4, withinPercentage(1e-6));
    assertThat(calibration.getTypeFits().get(0).work())
        .isCloseTo((10 + 80) / 2.0, withinPercentage(1e-6));
  }

  @Test
  void keepsPriorSpeedsWithoutCommonTypes() {
    Measurements measurements =
        new Measurements().run("x", "a", 10).run("y", "b", 7).run("z", "b", 0);
    Calibration calibration = Calibration.of(measurements, GRID);
    assertThat(calibration.sites()).extracting(SiteFit::speed).containsExactly(2.0, 2.0);
    assertThat(calibration.getTypeFits())
        .extracting(TypeFit::work)
        .containsExactly(20.0, 14.0, 0.0);
  }

  @Test
  void infersConnectedPlatform() {
    Measurements measurements =
        new Measurements()
            .run("x", "wan", 1)
            .run("x", "b", 1)
            .transfer(new TimedTransfer("store", "c", 1, 10, Double.NaN, 2));
    Platform inferredPlatform = Calibration.of(measurements).platform();
    assertThat(inferredPlatform.getSiteId(inferredPlatform.home())).isEqualTo("store");
    assertThat(inferredPlatform.getComputeSiteIndexes()).hasSize(3);
    for (int siteIndex : inferredPlatform.getComputeSiteIndexes()) {
      assertThat(inferredPlatform.findRoute(inferredPlatform.home(), siteIndex)).isNotNull();
    }
  }

  @Test
  void excludesCongestedSamples() {
    Platform grid =
        Platform.builder()
            .site("home")
            .site("a", Pool.of(1, 1))
            .site("b", Pool.of(1, 1))
            .router("wan")
            .link("home", "wan", 12)
            .link("wan", "a", 10)
            .link("wan", "b", 10)
            .build();
    Measurements measurements =
        new Measurements()
            .transfer(new TimedTransfer("home", "a", 1, 60, 0, 10))
            .transfer(new TimedTransfer("home", "b", 1, 60, 0, 10))
            .transfer(new TimedTransfer("home", "a", 1, 90, 10, 10));
    Calibration calibration = Calibration.of(measurements, grid);
    assertThat(calibration.platform().links())
        .extracting(Link::bandwidth)
        .containsExactly(12.0, 9.0, 6.0);
    assertThat(calibration.getUnderestimatedLinks()).containsExactly(grid.links().get(2));
  }
}
