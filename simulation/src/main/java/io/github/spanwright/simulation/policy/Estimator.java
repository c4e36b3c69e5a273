package io.github.spanwright.simulation.policy;

import io.github.spanwright.simulation.grid.ActiveTransfer;
import io.github.spanwright.simulation.grid.Grid;
import io.github.spanwright.simulation.grid.Job;

/**
 * Supplies the speeds and bandwidths for contingency scheduling, and is notified of completed jobs
 * and transfers. An instance is used for one run. The default methods ignore notifications and
 * return the nominal values.
 */
public interface Estimator {
  /** The estimator that always returns the problem's nominal values. */
  Estimator NOMINAL = new Estimator() {};

  /**
   * {@return an estimator that reports the actual values at scheduling time} During an outage it
   * reports the nominal bandwidth.
   *
   * @param grid the simulated grid
   */
  static Estimator createSensorEstimator(Grid grid) {
    return new Estimator() {
      @Override
      public double speed(int poolIndex, double nominalSpeed) {
        return grid.speed(poolIndex);
      }

      @Override
      public double bandwidth(int channelIndex, double nominalBandwidth) {
        return grid.bandwidth(channelIndex) > 0 ? grid.bandwidth(channelIndex) : nominalBandwidth;
      }
    };
  }

  /**
   * Called when a job succeeds.
   *
   * @param endMicros the end time, in microseconds
   * @param job the job
   */
  default void onJobFinished(Job job, long endMicros) {}

  /**
   * Called when a transfer arrives.
   *
   * @param transfer the completed transfer
   * @param arrivalMicros the arrival time, in microseconds
   */
  default void onTransferArrived(ActiveTransfer transfer, long arrivalMicros) {}

  /**
   * {@return the estimated speed of a pool, which must be positive} Called once per pool and
   * scheduling event.
   *
   * @param nominalSpeed the pool's speed in the problem
   * @param poolIndex the index of the pool
   */
  default double speed(int poolIndex, double nominalSpeed) {
    return nominalSpeed;
  }

  /**
   * {@return the estimated bandwidth of a channel in bytes per second, which must be positive}
   * Called once per channel and scheduling event.
   *
   * @param nominalBandwidth the channel's bandwidth in the problem, in bytes per second
   * @param channelIndex the index of the channel
   */
  default double bandwidth(int channelIndex, double nominalBandwidth) {
    return nominalBandwidth;
  }
}
