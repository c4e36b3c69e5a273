package io.github.spanwright.core.chart;

/**
 * A state of a {@link GanttChart} that {@link GanttChart#rollback} can restore any number of times.
 * A rollback to an earlier checkpoint invalidates it.
 */
public final class Checkpoint {
  final int markerIndex;
  final Runnable marker;

  Checkpoint(int markerIndex, Runnable marker) {
    this.markerIndex = markerIndex;
    this.marker = marker;
  }
}
