package io.github.spanwright.heuristics.streaming.search;

import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.streaming.Loads;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Reduces a mapping's bottleneck by weighted local search, after Morris's breakout method (1993).
 * Sets a load threshold below the incumbent's bottleneck, minimizes the {@link OverloadPenalty}
 * above it, and then lowers the threshold again. The decrement is halved whenever a threshold is
 * not reached.
 */
public final class BreakoutLocalSearch {
  /**
   * The fraction of the gap between the bottleneck and its lower bound that the first threshold
   * removes.
   */
  private static final double INITIAL_GAP_FRACTION = 1.0 / 8;

  /**
   * The gap fraction is halved if a threshold is not reached within the total step count divided by
   * this value.
   */
  private static final int STEP_LIMIT_DIVISOR = 32;

  private final Incumbent incumbent;
  private final long lowerBoundTicks;
  private final Loads loads;
  private final int[] taskOrder;
  private final Random random;
  private final OverloadPenalty penalty;
  private final MappingNeighborhood neighborhood;

  /**
   * Creates the search. {@code lowerBoundTicks} is a lower bound on the bottleneck of all mappings.
   */
  public BreakoutLocalSearch(Incumbent incumbent, long lowerBoundTicks, long seed) {
    this.incumbent = incumbent;
    this.lowerBoundTicks = lowerBoundTicks;
    loads = incumbent.createLoads();
    taskOrder = IntStream.range(0, incumbent.getTaskCount()).toArray();
    random = new Random(seed);
    penalty = new OverloadPenalty(loads);
    neighborhood = new MappingNeighborhood(incumbent.getProblem(), penalty, random);
  }

  /**
   * Improves the incumbent until {@code maxStepCount} steps are used or it reaches the lower bound.
   */
  public void runSearch(long maxStepCount, Progress progress) {
    double gapFraction = INITIAL_GAP_FRACTION;
    while (neighborhood.getStepCount() < maxStepCount
        && incumbent.getBottleneckTicks() > lowerBoundTicks) {
      long thresholdTicks =
          incumbent.getBottleneckTicks()
              - 1
              - (long) (gapFraction * (incumbent.getBottleneckTicks() - 1 - lowerBoundTicks));
      penalty.setThreshold(thresholdTicks);
      long thresholdStepLimit =
          Math.min(
              maxStepCount, neighborhood.getStepCount() + 1 + maxStepCount / STEP_LIMIT_DIVISOR);
      while (neighborhood.getStepCount() < thresholdStepLimit
          && incumbent.getBottleneckTicks() > thresholdTicks) {
        sweepTasks(maxStepCount);
        progress.update(Math.min(maxStepCount, neighborhood.getStepCount()), maxStepCount);
      }
      gapFraction = incumbent.getBottleneckTicks() > thresholdTicks ? gapFraction / 2 : gapFraction;
    }
  }

  private void sweepTasks(long maxStepCount) {
    boolean improved = false;
    IntArrays.shuffle(taskOrder, random);
    for (int i = 0;
        i < taskOrder.length
            && !penalty.isWithinThreshold()
            && neighborhood.getStepCount() < maxStepCount;
        i++) {
      Progress.throwIfInterrupted();
      improved |= neighborhood.tryImprovingMove(taskOrder[i]);
    }
    incumbent.updateIfBetter(
        loads, penalty.isWithinThreshold() ? loads.bottleneck() : penalty.findMaxLoad());
    if (!improved) {
      penalty.increaseWeights();
    }
  }
}
