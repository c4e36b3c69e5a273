package io.github.spanwright.simulation.engine;

import io.github.spanwright.core.model.Route;
import io.github.spanwright.simulation.event.EventScheduler;
import io.github.spanwright.simulation.event.Timer;
import io.github.spanwright.simulation.grid.ActiveTransfer;
import io.github.spanwright.simulation.network.Flow;
import io.github.spanwright.simulation.network.FlowRoute;
import org.jspecify.annotations.Nullable;

/**
 * One transfer. It waits for a transfer slot at the target, then for the route's latency, and then
 * starts its flows.
 */
final class SimulatedTransfer extends Timer implements ActiveTransfer {
  final int[] files;
  final Runnable onArrival;

  /** The index in the list of active transfers. */
  int activeListIndex;

  private final TransferManager manager;
  private final FlowRoute flowRoute;
  private final long bytes;
  private long startMicros;
  private int remainingFlowCount;
  private @Nullable Flow mainFlow;

  SimulatedTransfer(
      TransferManager manager,
      FlowRoute flowRoute,
      int[] files,
      long bytes,
      long nowMicros,
      Runnable onArrival) {
    this.manager = manager;
    this.flowRoute = flowRoute;
    this.files = files;
    this.bytes = bytes;
    this.onArrival = onArrival;
    startMicros = nowMicros;
  }

  /**
   * Schedules the flows. The latency may overlap a preceding transfer, in which case the start time
   * is backdated.
   */
  void scheduleStart(EventScheduler clock, long earliestStartMicros) {
    long latencyMicros = flowRoute.route.getLatencyMicros();
    startMicros =
        Math.max(
            Math.max(earliestStartMicros, flowRoute.computeEarliestStart(files.length, bytes)),
            clock.getNowMicros() - latencyMicros);
    clock.setTimer(this, startMicros + latencyMicros);
  }

  @Override
  protected void onExpired() {
    remainingFlowCount = flowRoute.getFlowCount();
    mainFlow = flowRoute.startFlows(files.length, bytes, this::onFlowCompleted);
  }

  private void onFlowCompleted() {
    if (--remainingFlowCount == 0) {
      manager.completeTransfer(this);
    }
  }

  @Override
  public int[] getFileIndexes() {
    return files.clone();
  }

  @Override
  public Route getRoute() {
    return flowRoute.route;
  }

  @Override
  public long getStartMicros() {
    return startMicros;
  }

  @Override
  public long getBytes() {
    return bytes;
  }

  @Override
  public double getRemainingFraction() {
    return mainFlow == null ? 1 : mainFlow.getRemainingFraction();
  }
}
