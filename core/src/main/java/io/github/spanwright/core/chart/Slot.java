package io.github.spanwright.core.chart;

/** A candidate placement of a task: hosts of one site and an interval, in microseconds. */
public final class Slot {
  final int[] hostIndexes;

  private final long availableMicros;
  private final long startMicros;
  private final long endMicros;

  Slot(int[] hostIndexes, long availableMicros, long startMicros, long endMicros) {
    this.hostIndexes = hostIndexes;
    this.availableMicros = availableMicros;
    this.startMicros = startMicros;
    this.endMicros = endMicros;
  }

  /** {@return the lowest platform-wide index of the hosts} */
  public int getFirstHostIndex() {
    return hostIndexes[0];
  }

  /** {@return the time from which all the hosts are available} */
  public long getAvailableMicros() {
    return availableMicros;
  }

  /** {@return the task's start time} */
  public long start() {
    return startMicros;
  }

  /** {@return the task's end time} */
  public long end() {
    return endMicros;
  }
}
