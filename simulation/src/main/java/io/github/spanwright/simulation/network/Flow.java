package io.github.spanwright.simulation.network;

/** A data flow in a {@link FlowGroup}. */
public final class Flow {
  final FlowGroup group;
  final Runnable onCompletion;

  /** The value of the group's virtual clock, in bytes, at which the flow completes. */
  final double finishServedBytes;

  private final double bytes;

  Flow(FlowGroup group, double bytes, double finishServedBytes, Runnable onCompletion) {
    this.group = group;
    this.bytes = bytes;
    this.finishServedBytes = finishServedBytes;
    this.onCompletion = onCompletion;
  }

  /** Returns the fraction of the bytes, from 0 to 1, that remains to be transferred. */
  public double getRemainingFraction() {
    return bytes == 0
        ? 0
        : Math.max(0, Math.min(1, (finishServedBytes - group.getServedBytes()) / bytes));
  }
}
