package io.github.spanwright.core.schedule;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Route;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** The tasks of each host and the transfers of each channel, ordered by start and then by end. */
final class ResourceOrder {
  final Adjacency tasksByHost;
  final Adjacency transfersByChannel;

  ResourceOrder(Schedule schedule) {
    Platform platform = schedule.problem().platform();
    Adjacency hosts = schedule.hosts();
    Reservations taskReservations = new Reservations(hosts.getValueCount());
    // Topological order keeps simultaneous zero-length tasks in an executable order.
    Adjacency levels = schedule.problem().workflow().getLevels();
    for (int position = 0; position < levels.getValueCount(); position++) {
      int taskIndex = levels.getValue(position);
      for (int i = hosts.getStart(taskIndex); i < hosts.getEnd(taskIndex); i++) {
        taskReservations.add(
            hosts.getValue(i),
            taskIndex,
            schedule.getStartMicros(taskIndex),
            schedule.getEndMicros(taskIndex));
      }
    }
    tasksByHost = taskReservations.groupByResource(platform.getHostCount());

    TransferTable table = schedule.getTransferTable();
    Reservations hopReservations = new Reservations(table.size());
    for (int transferIndex = 0; transferIndex < table.size(); transferIndex++) {
      Route route = table.getRoute(transferIndex);
      for (int hopIndex = 0; hopIndex < route.getHopCount(); hopIndex++) {
        long startMicros = table.getHopStartMicros(transferIndex, hopIndex);
        hopReservations.add(
            route.getChannelIndex(hopIndex),
            transferIndex,
            startMicros,
            table.getHopEndMicros(transferIndex, hopIndex));
      }
    }
    transfersByChannel = hopReservations.groupByResource(platform.getNetwork().getChannelCount());
  }

  private static final class Reservations {
    private final IntArrayList resourceIndexes;
    private final IntArrayList ownerIndexes;
    private final LongArrayList startMicrosList;
    private final LongArrayList endMicrosList;

    Reservations(int expectedCount) {
      resourceIndexes = new IntArrayList(expectedCount);
      ownerIndexes = new IntArrayList(expectedCount);
      startMicrosList = new LongArrayList(expectedCount);
      endMicrosList = new LongArrayList(expectedCount);
    }

    void add(int resourceIndex, int ownerIndex, long startMicros, long endMicros) {
      resourceIndexes.add(resourceIndex);
      ownerIndexes.add(ownerIndex);
      startMicrosList.add(startMicros);
      endMicrosList.add(endMicros);
    }

    Adjacency groupByResource(int resourceCount) {
      Adjacency reservationsByResource =
          Adjacency.groupByRow(resourceCount, ownerIndexes.size(), resourceIndexes::getInt);
      int[] order = new int[reservationsByResource.getValueCount()];
      for (int resourceIndex = 0; resourceIndex < resourceCount; resourceIndex++) {
        int[] row = reservationsByResource.toArray(resourceIndex);
        IntArrays.stableSort(row, this::compareIntervals);
        System.arraycopy(row, 0, order, reservationsByResource.getStart(resourceIndex), row.length);
      }
      return Adjacency.of(
          resourceCount,
          order.length,
          i -> resourceIndexes.getInt(order[i]),
          i -> ownerIndexes.getInt(order[i]));
    }

    private int compareIntervals(int a, int b) {
      int startComparison = Long.compare(startMicrosList.getLong(a), startMicrosList.getLong(b));
      return startComparison != 0
          ? startComparison
          : Long.compare(endMicrosList.getLong(a), endMicrosList.getLong(b));
    }
  }
}
