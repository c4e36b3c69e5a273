package io.github.spanwright.core.streaming;

/** Records the maximum load after a change. */
final class PeakLoadListener implements LoadChangeListener {
  long maxTicks;
  long limitTicks;

  PeakLoadListener resetWithLimit(long newLimitTicks) {
    maxTicks = 0;
    limitTicks = newLimitTicks;
    return this;
  }

  @Override
  public boolean onLoadChange(int resourceIndex, long previousTicks, long updatedTicks) {
    maxTicks = Math.max(maxTicks, updatedTicks);
    return updatedTicks <= limitTicks;
  }
}
