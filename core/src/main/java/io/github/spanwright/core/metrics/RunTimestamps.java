package io.github.spanwright.core.metrics;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;

/**
 * Computes timestamps from a run, in seconds. A result is NaN if the run did not record a required
 * time.
 */
final class RunTimestamps {
  private final Run run;
  private final long[] lastDeliveryMicros;

  RunTimestamps(Run run) {
    this.run = run;
    Problem problem = run.problem();
    lastDeliveryMicros = new long[problem.workflow().getTaskCount()];
    CompletedTransferTable transfers = run.transfers();
    for (int transferIndex = 0; transferIndex < transfers.size(); transferIndex++) {
      for (int position = 0; position < transfers.getFileCount(transferIndex); position++) {
        int fileIndex = transfers.getFileIndex(transferIndex, position);
        int writerIndex = problem.workflow().getWriterIndex(fileIndex);
        if (writerIndex != Workflow.NO_WRITER
            && problem.deliverTo(fileIndex) == transfers.getRoute(transferIndex).getTargetIndex()) {
          lastDeliveryMicros[writerIndex] =
              Math.max(lastDeliveryMicros[writerIndex], transfers.getArrivalMicros(transferIndex));
        }
      }
    }
  }

  static double toSeconds(long micros) {
    return micros == Run.UNKNOWN ? Double.NaN : Micros.toSeconds(micros);
  }

  /** Returns the time at which the task was released and all its parents had finished. */
  double computeReadySeconds(int taskIndex) {
    Adjacency parents = run.problem().workflow().parents();
    double readySeconds = toSeconds(run.problem().getCosts().getReleaseMicros(taskIndex));
    for (int i = parents.getStart(taskIndex); i < parents.getEnd(taskIndex); i++) {
      int attemptIndex = run.findSuccessfulAttempt(parents.getValue(i));
      readySeconds =
          Math.max(
              readySeconds,
              toSeconds(
                  attemptIndex == Run.UNKNOWN
                      ? attemptIndex
                      : run.getAttempts().getEndMicros(attemptIndex)));
    }
    return readySeconds;
  }

  /** Returns the last delivery time of the task's outputs; 0 if none needed a transfer. */
  double getLastDeliverySeconds(int taskIndex) {
    return toSeconds(lastDeliveryMicros[taskIndex]);
  }
}
