package io.github.spanwright.benchmarks.statistics;

import org.apache.commons.math3.stat.ranking.NaNStrategy;
import org.apache.commons.math3.stat.ranking.NaturalRanking;
import org.apache.commons.math3.stat.ranking.TiesStrategy;

/**
 * Computes ranks, starting at 1 for the minimum value. Equal values receive the mean of their
 * ranks.
 */
public final class MidRanks {
  private static final NaturalRanking RANKING =
      new NaturalRanking(NaNStrategy.FAILED, TiesStrategy.AVERAGE);

  private MidRanks() {}

  /** Returns the rank of each value. Values may be infinite, but not NaN. */
  public static double[] of(double... values) {
    return values.length == 0 ? values : RANKING.rank(values);
  }
}
