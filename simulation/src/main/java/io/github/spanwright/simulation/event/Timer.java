package io.github.spanwright.simulation.event;

/**
 * A callback that an {@link EventScheduler} runs at a given time. It can be rescheduled any number
 * of times.
 */
public abstract class Timer {
  static final int UNSET = -1;
  static final int DUE = -2;

  /**
   * The heap slot if the timer is set for a future time; otherwise {@code UNSET} or {@code DUE}.
   */
  int slot = UNSET;

  long sequenceNumber;
  boolean background;

  protected abstract void onExpired();
}
