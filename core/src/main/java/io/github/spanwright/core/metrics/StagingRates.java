package io.github.spanwright.core.metrics;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Micros;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The staging rates of a run: b(t) and r(t) of Espinosa (2011), equations 6.5 and 6.6, both as
 * means since the start. Immutable.
 *
 * <p>b(t) counts the bytes of all transfers that have arrived. r(t) counts the tasks that were sent
 * an input, each from the arrival of its last input at the site where it finished.
 */
public final class StagingRates {
  private final long endMicros;
  private final long[] sortedArrivalMicros;

  /** The prefix sums of the transfer sizes, in order of arrival. */
  private final double[] cumulativeBytes;

  private final long[] sortedStagedMicros;

  /**
   * The cumulative staging at one time.
   *
   * @param seconds the time since the start of the run
   * @param bytes the bytes that have arrived
   * @param jobs the number of tasks whose inputs have arrived
   */
  public record Sample(double seconds, double bytes, int jobs) {
    /** {@return b(t)} */
    public double bytesPerSecond() {
      return bytes / seconds;
    }

    /** {@return r(t)} */
    public double jobsPerSecond() {
      return jobs / seconds;
    }
  }

  private StagingRates(Run run) {
    CompletedTransferTable transfers = run.transfers();
    int[] order = IntStream.range(0, transfers.size()).toArray();
    IntArrays.stableSort(
        order,
        (a, b) -> Long.compare(transfers.getArrivalMicros(a), transfers.getArrivalMicros(b)));
    sortedArrivalMicros = new long[order.length];
    cumulativeBytes = new double[order.length + 1];
    Long2LongOpenHashMap firstArrivalByReplica = new Long2LongOpenHashMap(order.length);
    firstArrivalByReplica.defaultReturnValue(Run.UNKNOWN);
    for (int i = 0; i < order.length; i++) {
      int transferIndex = order[i];
      sortedArrivalMicros[i] = transfers.getArrivalMicros(transferIndex);
      cumulativeBytes[i + 1] = cumulativeBytes[i] + (double) transfers.getBytes(transferIndex);
      for (int position = 0; position < transfers.getFileCount(transferIndex); position++) {
        firstArrivalByReplica.putIfAbsent(
            toReplicaKey(
                transfers.getFileIndex(transferIndex, position),
                transfers.getRoute(transferIndex).getTargetIndex()),
            sortedArrivalMicros[i]);
      }
    }
    sortedStagedMicros =
        IntStream.range(0, run.problem().workflow().getTaskCount())
            .mapToLong(taskIndex -> findStagedMicros(run, taskIndex, firstArrivalByReplica))
            .filter(timeMicros -> timeMicros != Run.UNKNOWN)
            .sorted()
            .toArray();
    endMicros =
        order.length == 0
            ? 0
            : Math.max(run.getMakespanMicros(), sortedArrivalMicros[order.length - 1]);
  }

  /**
   * {@return the rates of a run, in O(n log n) for n transfers and tasks}
   *
   * @param run the run
   */
  public static StagingRates of(Run run) {
    return new StagingRates(run);
  }

  private static long toReplicaKey(int fileIndex, int siteIndex) {
    return ((long) fileIndex << Integer.SIZE) + siteIndex;
  }

  private static long findStagedMicros(
      Run run, int taskIndex, Long2LongOpenHashMap firstArrivalByReplica) {
    int attemptIndex = run.findSuccessfulAttempt(taskIndex);
    long lastArrivalMicros = Run.UNKNOWN;
    if (attemptIndex != Run.UNKNOWN) {
      Adjacency inputs = run.problem().workflow().inputs();
      for (int i = inputs.getStart(taskIndex); i < inputs.getEnd(taskIndex); i++) {
        lastArrivalMicros =
            Math.max(
                lastArrivalMicros,
                firstArrivalByReplica.get(
                    toReplicaKey(
                        inputs.getValue(i), run.getAttempts().getSiteIndex(attemptIndex))));
      }
    }
    return lastArrivalMicros;
  }

  /**
   * {@return the sample at one time, in O(log n)}
   *
   * @param seconds the time since the start of the run
   */
  public Sample at(double seconds) {
    long timeMicros = Micros.of(seconds);
    return new Sample(
        seconds,
        cumulativeBytes[countUpTo(sortedArrivalMicros, timeMicros)],
        countUpTo(sortedStagedMicros, timeMicros));
  }

  /**
   * {@return evenly spaced samples up to the end of the run; none if it has no transfer}
   *
   * @param sampleCount the number of samples
   */
  public List<Sample> samples(int sampleCount) {
    return IntStream.rangeClosed(1, endMicros == 0 ? 0 : sampleCount)
        .mapToObj(step -> at(Micros.toSeconds(endMicros) * step / sampleCount))
        .toList();
  }

  private static int countUpTo(long[] sortedMicros, long timeMicros) {
    // The comparator never returns 0, so the insertion point follows the last matching element.
    return -1
        - LongArrays.binarySearch(
            sortedMicros, timeMicros, (element, key) -> element <= key ? -1 : 1);
  }
}
