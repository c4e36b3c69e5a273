package io.github.spanwright.benchmarks.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.spanwright.benchmarks.statistics.PerformanceProfile.Step;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest {
  private static final double FAILED = Double.POSITIVE_INFINITY;

  @Test
  void intervalMatchesStudentSleepData() {
    ConfidenceInterval interval =
        ConfidenceInterval.ofMean(0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0);
    assertThat(new double[] {interval.mean(), interval.low(), interval.high()})
        .containsExactly(new double[] {0.75, -0.5297804, 2.0297804}, within(1e-6));
  }

  @Test
  void geometricIntervalMatchesScipy() {
    ConfidenceInterval ratio = ConfidenceInterval.ofGeometricMean(1, 2, 4, 8);
    assertThat(new double[] {ratio.mean(), ratio.low(), ratio.high()})
        .containsExactly(new double[] {Math.sqrt(8), 0.68100616, 11.74732407}, within(1e-6));
  }

  @Test
  void intervalIsUndefinedForFewerThanTwoValues() {
    assertThat(ConfidenceInterval.ofMean(3))
        .isEqualTo(new ConfidenceInterval(3, Double.NaN, Double.NaN));
    assertThat(ConfidenceInterval.ofMean().mean()).isNaN();
    assertThat(ConfidenceInterval.ofMean(3, 3)).isEqualTo(new ConfidenceInterval(3, 3, 3));
  }

  @Test
  void equalValuesReceiveMeanRank() {
    assertThat(MidRanks.of(5, FAILED, 2, 5, FAILED)).containsExactly(2.5, 4.5, 1, 2.5, 4.5);
  }

  @Test
  void wilcoxonMatchesPublishedDarwinMaizeResult() {
    WilcoxonSignedRankTest test =
        WilcoxonSignedRankTest.of(6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75);
    assertThat(test).isEqualTo(new WilcoxonSignedRankTest(2, 0, 13, 24, 96, 0.041259765625));
  }

  /**
   * The cases are from the standard table of maximum rank sums that are significant at the
   * two-sided 5% level.
   */
  @ParameterizedTest
  @CsvSource({"6, 0", "10, 8", "15, 25", "20, 52", "30, 137", "50, 434"})
  void criticalValuesMatchPublishedTable(int pairCount, int criticalRankSum) {
    assertThat(WilcoxonSignedRankTest.of(createDifferences(pairCount, criticalRankSum)).pValue())
        .isLessThanOrEqualTo(0.05);
    assertThat(
            WilcoxonSignedRankTest.of(createDifferences(pairCount, criticalRankSum + 1)).pValue())
        .isGreaterThan(0.05);
  }

  private static double[] createDifferences(int pairCount, int negativeRankSum) {
    double[] differences = new double[pairCount];
    int remainingSum = negativeRankSum;
    for (int rank = pairCount; rank > 0; rank--) {
      differences[rank - 1] = rank <= remainingSum ? -rank : rank;
      remainingSum -= rank <= remainingSum ? rank : 0;
    }
    return differences;
  }

  @Test
  void balancedDifferencesGivePValueOne() {
    assertThat(WilcoxonSignedRankTest.of(new double[10]))
        .isEqualTo(new WilcoxonSignedRankTest(0, 10, 0, 0, 0, 1));
    assertThat(WilcoxonSignedRankTest.of(1, 2, -3).pValue()).isEqualTo(1);
  }

  @Test
  void exactPValueMatchesEnumerationWithZerosAndTies() {
    Random random = new Random(1);
    for (int round = 0; round < 100; round++) {
      double[] differences = random.ints(1 + round % 10, -3, 6).asDoubleStream().toArray();
      assertThat(WilcoxonSignedRankTest.of(differences).pValue())
          .isEqualTo(enumeratePValue(differences));
    }
  }

  private static double enumeratePValue(double[] differences) {
    double[] nonzeroDifferences =
        Arrays.stream(differences).filter(difference -> difference != 0).toArray();
    double observedSum = computeSignedRankSum(nonzeroDifferences, 0);
    return IntStream.range(0, 1 << nonzeroDifferences.length)
        .map(signMask -> computeSignedRankSum(nonzeroDifferences, signMask) >= observedSum ? 1 : 0)
        .average()
        .orElseThrow();
  }

  private static double computeSignedRankSum(double[] values, int signMask) {
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      double rank = 0.5;
      for (double comparedValue : values) {
        rank += (1 + Math.signum(Math.abs(values[i]) - Math.abs(comparedValue))) / 2;
      }
      sum += Math.copySign(rank, values[i]) * ((signMask >> i & 1) == 0 ? 1 : -1);
    }
    return Math.abs(sum);
  }

  @Test
  void approximatePValueMatchesScipyWithZerosAndTies() {
    double[] differences = IntStream.range(0, 300).mapToDouble(i -> i * 7 % 23 - 10).toArray();
    assertThat(WilcoxonSignedRankTest.of(differences).pValue())
        .isCloseTo(0.01429733650756978, within(1e-12));
  }

  @Test
  void holmCorrectionIsMonotonicAndCappedAtOne() {
    assertThat(HolmCorrection.correctPValues(0.01, 0.04, 0.03, 0.005))
        .containsExactly(new double[] {0.03, 0.06, 0.06, 0.02}, within(1e-15));
    assertThat(HolmCorrection.correctPValues(0.7, 0.6)).containsExactly(1, 1);
  }

  @Test
  void profileExcludesFailuresAtEveryRatio() {
    PerformanceProfile profile = PerformanceProfile.of(1.5, 1, FAILED, 1);
    assertThat(profile.steps()).containsExactly(new Step(1, 0.5), new Step(1.5, 0.75));
    assertThat(profile.getFractionWithin(1.49)).isEqualTo(0.5);
    assertThat(profile.getFractionWithin(FAILED)).isEqualTo(0.75);
    assertThat(PerformanceProfile.of(2).getFractionWithin(1)).isZero();
  }
}
