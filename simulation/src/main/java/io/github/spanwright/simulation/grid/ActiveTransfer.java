package io.github.spanwright.simulation.grid;

import io.github.spanwright.core.model.Route;

/** A submitted transfer of a batch of files. Times are in microseconds. */
public interface ActiveTransfer {
  /** {@return the indexes of the transferred files} */
  int[] getFileIndexes();

  /** {@return the route from the source site to the target site} */
  Route getRoute();

  /**
   * {@return the start time, or the submission time while the transfer is queued for the target
   * site}
   */
  long getStartMicros();

  /** {@return the actual size in bytes, which may differ from the estimate} */
  long getBytes();

  /** {@return the fraction, from 0 to 1, that remains to be transferred} */
  double getRemainingFraction();
}
