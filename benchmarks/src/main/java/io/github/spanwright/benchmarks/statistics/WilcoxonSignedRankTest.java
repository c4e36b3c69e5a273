package io.github.spanwright.benchmarks.statistics;

import java.util.Arrays;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Wilcoxon's two-sided signed-rank test of paired differences (Biometrics Bulletin 1, 1945).
 *
 * <p>Zeros are dropped, and equal magnitudes receive their mean rank. For up to 100 nonzero
 * differences, the p-value is exact conditional on those ranks and takes O(n³) time. For more, it
 * is the normal approximation with tie and continuity corrections. A difference may be infinite,
 * but not NaN.
 *
 * <p>The test in Commons Math 3.6.1 is unsuitable: it counts zeros as losses, so that ten equal
 * pairs give p = 0.002; it ignores ties; and its continuity correction has the wrong sign.
 *
 * @param negativeRankSum the sum of the ranks of the negative differences
 */
public record WilcoxonSignedRankTest(
    int negativeCount,
    int zeroCount,
    int positiveCount,
    double negativeRankSum,
    double positiveRankSum,
    double pValue) {
  private static final int MAX_EXACT_SAMPLE_SIZE = 100;

  public static WilcoxonSignedRankTest of(double... differences) {
    double[] nonzeroDifferences =
        Arrays.stream(differences).filter(difference -> difference != 0).toArray();
    double[] ranks = MidRanks.of(Arrays.stream(nonzeroDifferences).map(Math::abs).toArray());
    int negativeCount = 0;
    double negativeRankSum = 0;
    double positiveRankSum = 0;
    for (int i = 0; i < nonzeroDifferences.length; i++) {
      if (nonzeroDifferences[i] < 0) {
        negativeCount++;
        negativeRankSum += ranks[i];
      } else {
        positiveRankSum += ranks[i];
      }
    }
    double minRankSum = Math.min(negativeRankSum, positiveRankSum);
    double pValue =
        ranks.length <= MAX_EXACT_SAMPLE_SIZE
            ? computeExactPValue(ranks, minRankSum)
            : approximatePValue(ranks, minRankSum);
    return new WilcoxonSignedRankTest(
        negativeCount,
        differences.length - nonzeroDifferences.length,
        nonzeroDifferences.length - negativeCount,
        negativeRankSum,
        positiveRankSum,
        Math.min(1, pValue));
  }

  /**
   * Returns the exact p-value by counting sign assignments per rank sum. Ranks are doubled so that
   * midranks are integers.
   */
  private static double computeExactPValue(double[] ranks, double minRankSum) {
    double[] countsBySum = new double[(int) (2 * minRankSum) + 1];
    countsBySum[0] = 1;
    for (double rank : ranks) {
      int doubledRank = (int) (2 * rank);
      for (int sum = countsBySum.length - 1; sum >= doubledRank; sum--) {
        countsBySum[sum] += countsBySum[sum - doubledRank];
      }
    }
    return Math.scalb(2 * Arrays.stream(countsBySum).sum(), -ranks.length);
  }

  /**
   * Returns the normal approximation. The variance is computed from the midranks, which accounts
   * for ties.
   */
  private static double approximatePValue(double[] ranks, double minRankSum) {
    double deviation = StatUtils.sum(ranks) / 2 - minRankSum - 0.5;
    return Erf.erfc(deviation / Math.sqrt(StatUtils.sumSq(ranks) / 2));
  }
}
