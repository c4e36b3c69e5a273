package io.github.spanwright.simulation.policy;

import io.github.spanwright.core.forecast.Forecast;
import io.github.spanwright.core.forecast.Forecaster;
import io.github.spanwright.simulation.grid.Grid;
import io.github.spanwright.simulation.grid.Job;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Forecasts the slowdown of each pool and channel from one measurement per scheduling event. A
 * pool's measurement is the ratio of actual to estimated run time of its jobs since the last event.
 * A channel's measurement comes from a sensor, as in the Network Weather Service: a transfer's
 * duration also depends on other flows and hops, and is known only after the large files have been
 * assigned.
 */
final class ForecastingEstimator implements Estimator {
  /**
   * A forecaster uses 80 kB, so pools and channels with this index or higher use their last
   * measurement instead.
   */
  private static final int MAX_FORECASTER_COUNT = 1_000;

  private final Grid grid;
  private final double caution;
  private final double[] actualMicrosByPool;
  private final double[] estimatedMicrosByPool;
  private final Slowdown[] poolSlowdowns;
  private final Slowdown[] channelSlowdowns;

  /**
   * Creates an estimator that adds {@code caution} times the root mean squared error to each
   * forecast.
   */
  ForecastingEstimator(Grid grid, double caution) {
    this.grid = grid;
    this.caution = caution;
    poolSlowdowns = new Slowdown[grid.problem().platform().getPoolCount()];
    channelSlowdowns = new Slowdown[grid.problem().platform().getNetwork().getChannelCount()];
    Arrays.setAll(poolSlowdowns, Slowdown::new);
    Arrays.setAll(channelSlowdowns, Slowdown::new);
    actualMicrosByPool = new double[poolSlowdowns.length];
    estimatedMicrosByPool = new double[poolSlowdowns.length];
  }

  @Override
  public void onJobFinished(Job job, long endMicros) {
    actualMicrosByPool[job.pool()] += (double) (endMicros - job.start());
    estimatedMicrosByPool[job.pool()] += (double) job.estimate();
  }

  @Override
  public double speed(int poolIndex, double nominalSpeed) {
    if (actualMicrosByPool[poolIndex] > 0 && estimatedMicrosByPool[poolIndex] > 0) {
      poolSlowdowns[poolIndex].recordMeasurement(
          actualMicrosByPool[poolIndex] / estimatedMicrosByPool[poolIndex]);
      actualMicrosByPool[poolIndex] = 0;
      estimatedMicrosByPool[poolIndex] = 0;
    }
    return nominalSpeed / poolSlowdowns[poolIndex].predictedFactor;
  }

  @Override
  public double bandwidth(int channelIndex, double nominalBandwidth) {
    // Skip measurements during an outage: they do not predict the bandwidth after it.
    if (grid.bandwidth(channelIndex) > 0) {
      channelSlowdowns[channelIndex].recordMeasurement(
          nominalBandwidth / grid.bandwidth(channelIndex));
    }
    return nominalBandwidth / channelSlowdowns[channelIndex].predictedFactor;
  }

  /** The predicted ratio of actual to estimated duration for one pool or channel. */
  private final class Slowdown {
    private final @Nullable Forecaster forecaster;
    private double predictedFactor = 1;

    Slowdown(int resourceIndex) {
      forecaster = resourceIndex < MAX_FORECASTER_COUNT ? Forecaster.leastSquaredError() : null;
    }

    void recordMeasurement(double slowdown) {
      predictedFactor = slowdown;
      if (forecaster != null) {
        forecaster.update(slowdown);
        Forecast forecast = forecaster.forecast();
        predictedFactor =
            forecast.next() + (forecaster.count() > 1 ? caution * forecast.rmse() : 0);
      }
    }
  }
}
