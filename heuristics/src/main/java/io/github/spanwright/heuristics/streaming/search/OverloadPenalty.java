package io.github.spanwright.heuristics.streaming.search;

import io.github.spanwright.core.streaming.Loads;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;

/**
 * Penalizes loads by the amount by which they exceed a threshold. Each resource has a weight, which
 * the search increases while the resource remains overloaded in order to escape local optima.
 */
public final class OverloadPenalty extends SurrogateObjective {
  /**
   * The fixed penalty for exceeding the threshold, added to the excess as a fraction of the
   * threshold.
   */
  private static final double VIOLATION_PENALTY = 2;

  /**
   * The number of weight increases after which all extra weights are halved, so that old violations
   * decay.
   */
  private static final int HALF_LIFE_ROUNDS = 100;

  private static final float MIN_EXTRA_WEIGHT = 0.1f;

  private final IntOpenHashSet overloadedResources = new IntOpenHashSet();

  /** Each resource's weight minus 1. */
  private final float[] extraWeights;

  private final IntArrayList weightedResources = new IntArrayList();
  private long thresholdTicks;
  private double loadScale;
  private int roundCount;

  public OverloadPenalty(Loads loads) {
    super(loads);
    extraWeights = new float[loads.getResourceCount()];
  }

  void setThreshold(long ticks) {
    thresholdTicks = ticks;
    loadScale = 1.0 / Math.max(1, ticks);
    overloadedResources.clear();
    for (int resourceIndex = 0; resourceIndex < extraWeights.length; resourceIndex++) {
      if (loads.load(resourceIndex) > thresholdTicks) {
        overloadedResources.add(resourceIndex);
      }
    }
  }

  boolean isWithinThreshold() {
    return overloadedResources.isEmpty();
  }

  /** Returns the bottleneck load in ticks. Requires at least one overloaded resource. */
  long findMaxLoad() {
    return overloadedResources.intStream().mapToLong(loads::load).max().orElseThrow();
  }

  /**
   * Increases the weights of the overloaded resources, and halves all extra weights every {@code
   * HALF_LIFE_ROUNDS} calls.
   */
  void increaseWeights() {
    for (int resourceIndex : overloadedResources.toIntArray()) {
      if (extraWeights[resourceIndex] == 0) {
        weightedResources.add(resourceIndex);
      }
      extraWeights[resourceIndex]++;
    }
    if (++roundCount % HALF_LIFE_ROUNDS == 0) {
      weightedResources.removeIf(
          resourceIndex -> {
            extraWeights[resourceIndex] /= 2;
            if (extraWeights[resourceIndex] < MIN_EXTRA_WEIGHT) {
              extraWeights[resourceIndex] = 0;
            }
            return extraWeights[resourceIndex] == 0;
          });
    }
  }

  @Override
  double computeCostDelta(int resourceIndex, long oldLoadTicks, long newLoadTicks) {
    return Math.max(oldLoadTicks, newLoadTicks) > thresholdTicks
        ? (1 + extraWeights[resourceIndex])
            * (computePenalty(newLoadTicks) - computePenalty(oldLoadTicks))
        : 0;
  }

  @Override
  void onLoadCommitted(int resourceIndex, long oldLoadTicks, long newLoadTicks) {
    if (newLoadTicks > thresholdTicks) {
      overloadedResources.add(resourceIndex);
    } else if (oldLoadTicks > thresholdTicks) {
      overloadedResources.remove(resourceIndex);
    }
  }

  private double computePenalty(long loadTicks) {
    return loadTicks > thresholdTicks
        ? VIOLATION_PENALTY + (loadTicks - thresholdTicks) * loadScale
        : 0;
  }
}
