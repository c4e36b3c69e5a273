package io.github.spanwright.core.metrics;

import io.github.spanwright.core.model.Route;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.List;

/** The completed transfers of a run, indexed in recording order. Times are in microseconds. */
public final class CompletedTransferTable {
  private final ObjectArrayList<Route> routes = new ObjectArrayList<>();
  private final LongArrayList startMicrosList = new LongArrayList();
  private final LongArrayList arrivalMicrosList = new LongArrayList();
  private final LongArrayList byteCounts = new LongArrayList();
  private final IntArrayList fileOffsets = IntArrayList.of(0);
  private final IntArrayList fileIndexes = new IntArrayList();

  CompletedTransferTable() {}

  void addTransfer(
      Route route, long startMicros, long arrivalMicros, long sizeBytes, int[] batchFileIndexes) {
    routes.add(route);
    startMicrosList.add(startMicros);
    arrivalMicrosList.add(arrivalMicros);
    byteCounts.add(sizeBytes);
    fileIndexes.addElements(fileIndexes.size(), batchFileIndexes);
    fileOffsets.add(fileIndexes.size());
  }

  void trimToSize() {
    routes.trim();
    List.of(startMicrosList, arrivalMicrosList, byteCounts).forEach(LongArrayList::trim);
    List.of(fileOffsets, fileIndexes).forEach(IntArrayList::trim);
  }

  /** {@return the number of transfers} */
  public int size() {
    return routes.size();
  }

  /**
   * {@return the route of a transfer}
   *
   * @param transferIndex the index of the transfer
   */
  public Route getRoute(int transferIndex) {
    return routes.get(transferIndex);
  }

  /**
   * {@return the start time of a transfer}
   *
   * @param transferIndex the index of the transfer
   */
  public long getStartMicros(int transferIndex) {
    return startMicrosList.getLong(transferIndex);
  }

  /**
   * {@return the arrival time of a transfer}
   *
   * @param transferIndex the index of the transfer
   */
  public long getArrivalMicros(int transferIndex) {
    return arrivalMicrosList.getLong(transferIndex);
  }

  /**
   * {@return the actual size of a transfer, which may differ from the workflow's estimates}
   *
   * @param transferIndex the index of the transfer
   */
  public long getBytes(int transferIndex) {
    return byteCounts.getLong(transferIndex);
  }

  /**
   * {@return the number of files in a transfer}
   *
   * @param transferIndex the index of the transfer
   */
  public int getFileCount(int transferIndex) {
    return fileOffsets.getInt(transferIndex + 1) - fileOffsets.getInt(transferIndex);
  }

  /**
   * {@return the index of a file in a transfer}
   *
   * @param position the file's position in the transfer, from 0
   * @param transferIndex the index of the transfer
   */
  public int getFileIndex(int transferIndex, int position) {
    return fileIndexes.getInt(fileOffsets.getInt(transferIndex) + position);
  }
}
