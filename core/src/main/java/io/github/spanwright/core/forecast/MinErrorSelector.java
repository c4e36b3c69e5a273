package io.github.spanwright.core.forecast;

import java.util.Arrays;

/**
 * Selects the candidate with the minimum error over a sliding window, the first on a tie.
 *
 * <p>A running sum with subtraction would retain the rounding error of every spike. Errors are
 * therefore stored in blocks of the window's length, and a window's sum is the current block's sum
 * plus a suffix sum of the previous block.
 */
final class MinErrorSelector {
  /** The window size that includes all values. */
  static final int ALL_HISTORY = 0;

  private final double[] currentBlockSums;

  /**
   * Rows before {@link #blockPosition} hold the current block's errors; the remaining rows hold the
   * previous block's suffix sums.
   */
  private final double[][] block;

  private final int windowSize;
  private int blockPosition;
  private int bestIndex;

  MinErrorSelector(int candidateCount, int windowSize) {
    this.windowSize = windowSize;
    currentBlockSums = new double[candidateCount];
    block = new double[Math.max(1, windowSize)][candidateCount];
  }

  /** Adds the latest error of each candidate. */
  void addErrors(double[] errors) {
    for (int candidateIndex = 0; candidateIndex < currentBlockSums.length; candidateIndex++) {
      currentBlockSums[candidateIndex] += errors[candidateIndex];
    }
    if (windowSize != ALL_HISTORY) {
      System.arraycopy(errors, 0, block[blockPosition++], 0, errors.length);
      if (blockPosition == windowSize) {
        closeBlock();
      }
    }
    double[] suffixSums = block[blockPosition];
    // Branch-free, because the branch would often be mispredicted. Non-negative doubles have the
    // same order as their bit patterns.
    long minBits = Long.MAX_VALUE;
    long minIndex = 0;
    for (int candidateIndex = 0; candidateIndex < currentBlockSums.length; candidateIndex++) {
      long difference =
          Double.doubleToRawLongBits(currentBlockSums[candidateIndex] + suffixSums[candidateIndex])
              - minBits;
      long lessMask = difference >> (Long.SIZE - 1);
      minBits += difference & lessMask;
      minIndex += (candidateIndex - minIndex) & lessMask;
    }
    bestIndex = (int) minIndex;
  }

  private void closeBlock() {
    for (int rowIndex = windowSize - 2; rowIndex >= 0; rowIndex--) {
      double[] sums = block[rowIndex];
      double[] nextSums = block[rowIndex + 1];
      for (int candidateIndex = 0; candidateIndex < sums.length; candidateIndex++) {
        sums[candidateIndex] += nextSums[candidateIndex];
      }
    }
    Arrays.fill(currentBlockSums, 0);
    blockPosition = 0;
  }

  int getBestIndex() {
    return bestIndex;
  }

  /** Returns the candidate's error over the window. */
  double getErrorSum(int candidateIndex) {
    return currentBlockSums[candidateIndex] + block[blockPosition][candidateIndex];
  }
}
