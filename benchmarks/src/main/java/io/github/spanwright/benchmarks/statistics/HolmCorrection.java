package io.github.spanwright.benchmarks.statistics;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Corrects p-values for multiple comparisons (Holm, Scandinavian Journal of Statistics 6, 1979). If
 * every null hypothesis with a corrected value below α is rejected, the family-wise error rate is
 * at most α under any dependence between the tests.
 */
public final class HolmCorrection {
  private HolmCorrection() {}

  /** Returns the corrected p-values in input order. */
  public static double[] correctPValues(double... pValues) {
    List<Integer> sortedIndices =
        IntStream.range(0, pValues.length)
            .boxed()
            .sorted(Comparator.comparingDouble(testIndex -> pValues[testIndex]))
            .toList();
    double[] corrected = new double[pValues.length];
    double runningMax = 0;
    int remainingCount = pValues.length;
    for (int testIndex : sortedIndices) {
      runningMax = Math.max(runningMax, Math.min(1, remainingCount * pValues[testIndex]));
      corrected[testIndex] = runningMax;
      remainingCount--;
    }
    return corrected;
  }
}
