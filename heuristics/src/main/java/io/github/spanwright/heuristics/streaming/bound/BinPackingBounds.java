package io.github.spanwright.heuristics.streaming.bound;

import java.util.function.IntUnaryOperator;

/** Necessary, but not sufficient, conditions for packing items into bins. */
public final class BinPackingBounds {
  /** Tolerance for floating-point summation error, which must never exclude a feasible packing. */
  private static final double TOLERANCE_FACTOR = 1 + 1e-9;

  private BinPackingBounds() {}

  public static boolean mayFit(double capacity, double itemSize) {
    return itemSize <= capacity * TOLERANCE_FACTOR;
  }

  /**
   * Returns false if the items cannot be packed. The k largest items must fit the total capacity of
   * the k largest bins, and the bins must have k slots of the size of the smallest of these items.
   *
   * @param capacities the bin capacities in ascending order
   * @param binCounts the number of bins for each index of {@code capacities}
   * @param itemSizes the sizes in ascending order; only the first {@code itemCount} are packed
   */
  public static boolean mayFit(
      double[] capacities, IntUnaryOperator binCounts, double[] itemSizes, int itemCount) {
    double totalSize = 0;
    double totalCapacity = 0;
    int binIndex = capacities.length;
    int remainingBinCount = 0;
    double slotCount = 0;
    for (int k = 1; k <= itemCount && itemSizes[itemCount - k] > 0; k++) {
      if (remainingBinCount == 0 && binIndex > 0) {
        remainingBinCount = binCounts.applyAsInt(--binIndex);
      }
      if (remainingBinCount > 0) {
        remainingBinCount--;
        totalCapacity += capacities[binIndex];
      }
      totalSize += itemSizes[itemCount - k];
      // Smaller items have at least as many slots, so slotCount remains valid until k exceeds it.
      if (slotCount < k) {
        slotCount = countSlots(capacities, binCounts, itemSizes[itemCount - k], 2.0 * k);
      }
      if (!mayFit(totalCapacity, totalSize) || slotCount < k) {
        return false;
      }
    }
    return true;
  }

  private static double countSlots(
      double[] capacities, IntUnaryOperator binCounts, double itemSize, double maxSlotCount) {
    double slotCount = 0;
    for (int binIndex = capacities.length - 1;
        binIndex >= 0 && slotCount < maxSlotCount;
        binIndex--) {
      slotCount +=
          binCounts.applyAsInt(binIndex)
              * Math.floor(capacities[binIndex] * TOLERANCE_FACTOR / itemSize);
    }
    return slotCount;
  }
}
