package io.github.spanwright.core.stochastic;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.TransferTable;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** The operations of a schedule with their times: first the tasks, then the transfer hops. */
final class OperationList {
  final long[] startMicros;
  final long[] endMicros;

  private final Workflow workflow;
  private final TransferTable transfers;
  private final int[] firstOperationByTransfer;
  private final int[] transferByHop;

  OperationList(Schedule schedule) {
    workflow = schedule.problem().workflow();
    transfers = schedule.getTransferTable();
    int taskCount = workflow.getTaskCount();
    firstOperationByTransfer = new int[transfers.size() + 1];
    firstOperationByTransfer[0] = taskCount;
    for (int transferIndex = 0; transferIndex < transfers.size(); transferIndex++) {
      firstOperationByTransfer[transferIndex + 1] =
          firstOperationByTransfer[transferIndex] + transfers.getRoute(transferIndex).getHopCount();
    }
    startMicros = new long[firstOperationByTransfer[transfers.size()]];
    endMicros = new long[startMicros.length];
    transferByHop = new int[startMicros.length - taskCount];
    for (int taskIndex = 0; taskIndex < taskCount; taskIndex++) {
      startMicros[taskIndex] = schedule.getStartMicros(taskIndex);
      endMicros[taskIndex] = schedule.getEndMicros(taskIndex);
    }
    for (int transferIndex = 0; transferIndex < transfers.size(); transferIndex++) {
      for (int operationIndex = firstOperationByTransfer[transferIndex];
          operationIndex < firstOperationByTransfer[transferIndex + 1];
          operationIndex++) {
        transferByHop[operationIndex - taskCount] = transferIndex;
        startMicros[operationIndex] =
            transfers.getHopStartMicros(
                transferIndex, operationIndex - firstOperationByTransfer[transferIndex]);
        endMicros[operationIndex] =
            transfers.getHopEndMicros(
                transferIndex, operationIndex - firstOperationByTransfer[transferIndex]);
      }
    }
  }

  boolean isTask(int operationIndex) {
    return operationIndex < firstOperationByTransfer[0];
  }

  int getTransferIndex(int operationIndex) {
    return transferByHop[operationIndex - firstOperationByTransfer[0]];
  }

  int getFirstOperationIndex(int transferIndex) {
    return firstOperationByTransfer[transferIndex];
  }

  /** Returns the operation indexes by start and then by end, each after its dependencies. */
  int[] sortOperations() {
    // Among simultaneous zero-length operations, a level's tasks follow the transfers from earlier
    // levels.
    Adjacency levels = workflow.getLevels();
    int[] ranks = new int[startMicros.length];
    for (int level = 0; level < levels.getRowCount(); level++) {
      for (int i = levels.getStart(level); i < levels.getEnd(level); i++) {
        ranks[levels.getValue(i)] = 2 * level + 1;
      }
    }
    for (int transferIndex = 0; transferIndex < transfers.size(); transferIndex++) {
      int rank = 0;
      for (int position = 0; position < transfers.getFileCount(transferIndex); position++) {
        int writerIndex = workflow.getWriterIndex(transfers.getFileIndex(transferIndex, position));
        rank = Math.max(rank, writerIndex == Workflow.NO_WRITER ? 0 : ranks[writerIndex] + 1);
      }
      Arrays.fill(
          ranks,
          firstOperationByTransfer[transferIndex],
          firstOperationByTransfer[transferIndex + 1],
          rank);
    }
    Adjacency operationsByRank =
        Adjacency.groupByRow(2 * levels.getRowCount() + 1, ranks.length, i -> ranks[i]);
    int[] order = new int[ranks.length];
    Arrays.setAll(order, operationsByRank::getValue);
    LongArrays.radixSortIndirect(order, startMicros, endMicros, true);
    return order;
  }
}
