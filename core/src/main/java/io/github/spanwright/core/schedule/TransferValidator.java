package io.github.spanwright.core.schedule;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.internal.timeline.FileArrivalTimes;
import io.github.spanwright.core.model.Costs;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Network;
import io.github.spanwright.core.model.Route;
import io.github.spanwright.core.model.Workflow;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The part of {@link ScheduleValidator} that checks transfers and derives file arrival times. */
final class TransferValidator {
  private final Schedule schedule;
  private final Workflow workflow;
  private final Network network;
  private final Costs costs;
  private final TransferTable transfers;
  private final FileArrivalTimes arrivalTimes;

  TransferValidator(Schedule schedule) {
    this.schedule = schedule;
    workflow = schedule.problem().workflow();
    network = schedule.problem().platform().getNetwork();
    costs = schedule.problem().getCosts();
    transfers = schedule.getTransferTable();
    arrivalTimes = new FileArrivalTimes(schedule.problem());
  }

  /** Checks every transfer, and returns the arrival time of each file at each site. */
  FileArrivalTimes validateTransfers() {
    for (int fileIndex = 0; fileIndex < workflow.getFileCount(); fileIndex++) {
      int writerIndex = workflow.getWriterIndex(fileIndex);
      if (writerIndex != Workflow.NO_WRITER) {
        arrivalTimes.recordArrival(
            fileIndex, schedule.site(writerIndex), schedule.getEndMicros(writerIndex));
      }
    }
    IntArrayList pendingTransfers = new IntArrayList();
    for (int transferIndex = 0; transferIndex < transfers.size(); transferIndex++) {
      checkHops(transferIndex);
      if (!tryApplyTransfer(transferIndex)) {
        pendingTransfers.add(transferIndex);
      }
    }
    applyRelayedTransfers(pendingTransfers);
    for (int channelIndex = 0; channelIndex < network.getChannelCount(); channelIndex++) {
      if (costs.isContended(channelIndex)) {
        checkChannelOverlaps(channelIndex);
      }
    }
    return arrivalTimes;
  }

  /** Iterates to a fixed point: a transfer may relay a file that a later list entry delivers. */
  private void applyRelayedTransfers(IntArrayList pendingTransfers) {
    pendingTransfers.sort(
        (a, b) ->
            Long.compare(transfers.getHopStartMicros(a, 0), transfers.getHopStartMicros(b, 0)));
    while (!pendingTransfers.isEmpty()) {
      if (!pendingTransfers.removeIf(this::tryApplyTransfer)) {
        throw createViolation(
            pendingTransfers.getInt(0), "leaves before its files are at the source");
      }
    }
  }

  private boolean tryApplyTransfer(int transferIndex) {
    Route route = transfers.getRoute(transferIndex);
    int fileCount = transfers.getFileCount(transferIndex);
    for (int position = 0; position < fileCount; position++) {
      long sourceArrivalMicros =
          arrivalTimes.getArrivalMicros(
              transfers.getFileIndex(transferIndex, position), route.getSourceIndex());
      if (sourceArrivalMicros > transfers.getHopStartMicros(transferIndex, 0)) {
        return false;
      }
    }
    for (int position = 0; position < fileCount; position++) {
      arrivalTimes.recordArrival(
          transfers.getFileIndex(transferIndex, position),
          route.getTargetIndex(),
          transfers.getArrivalMicros(transferIndex));
    }
    return true;
  }

  private void checkHops(int transferIndex) {
    Route route = transfers.getRoute(transferIndex);
    long bytes = schedule.getTransferBytes(transferIndex);
    long previousStartMicros = 0;
    long previousEndMicros = 0;
    for (int hopIndex = 0; hopIndex < route.getHopCount(); hopIndex++) {
      int channelIndex = route.getChannelIndex(hopIndex);
      long startMicros = transfers.getHopStartMicros(transferIndex, hopIndex);
      long endMicros = transfers.getHopEndMicros(transferIndex, hopIndex);
      long hopMicros =
          costs.getHopMicros(channelIndex, transfers.getFileCount(transferIndex), bytes);
      if (endMicros - startMicros != hopMicros) {
        throw createViolation(
            transferIndex,
            "takes "
                + Micros.format(endMicros - startMicros)
                + " s on "
                + network.getChannel(channelIndex)
                + ", not "
                + Micros.format(hopMicros)
                + " s");
      }
      if (startMicros < Math.max(previousStartMicros, costs.getChannelAvailableMicros(channelIndex))
          || endMicros < previousEndMicros) {
        throw createViolation(
            transferIndex, "crosses " + network.getChannel(channelIndex) + " too early");
      }
      previousStartMicros = startMicros;
      previousEndMicros = endMicros;
    }
  }

  private void checkChannelOverlaps(int channelIndex) {
    Adjacency byChannel = schedule.getResourceOrder().transfersByChannel;
    long availableMicros = 0;
    for (int i = byChannel.getStart(channelIndex); i < byChannel.getEnd(channelIndex); i++) {
      int transferIndex = byChannel.getValue(i);
      int hopIndex = 0;
      while (transfers.getRoute(transferIndex).getChannelIndex(hopIndex) != channelIndex) {
        hopIndex++;
      }
      long startMicros = transfers.getHopStartMicros(transferIndex, hopIndex);
      long endMicros = transfers.getHopEndMicros(transferIndex, hopIndex);
      if (endMicros > startMicros) {
        if (startMicros < availableMicros) {
          throw createViolation(
              transferIndex, "overlaps another on " + network.getChannel(channelIndex));
        }
        availableMicros = endMicros;
      }
    }
  }

  private InvalidScheduleException createViolation(int transferIndex, String violation) {
    return new InvalidScheduleException(
        "the transfer of "
            + workflow.file(transfers.getFileIndex(transferIndex, 0))
            + " to '"
            + network.getNodeId(transfers.getRoute(transferIndex).getTargetIndex())
            + "' at "
            + Micros.format(transfers.getHopStartMicros(transferIndex, 0))
            + " s "
            + violation);
  }
}
