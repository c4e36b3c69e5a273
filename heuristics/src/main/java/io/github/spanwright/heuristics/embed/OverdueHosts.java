package io.github.spanwright.heuristics.embed;

import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.schedule.Progress;
import java.util.stream.IntStream;

/**
 * Delays the hosts of overdue tasks. Their available times are only estimates, so each is raised
 * until every waiting task ends earlier on an idle host, if one can run it.
 */
final class OverdueHosts {
  /** Exceeds the rounding error of two run times and an available time. */
  private static final double TIE_BREAK_SECONDS = Micros.toSeconds(2);

  private OverdueHosts() {}

  /**
   * Increases the available times of the overdue hosts in {@code snapshot}. Takes O(tasks × hosts)
   * time if a task is overdue and a host is idle, otherwise O(hosts).
   */
  static void delayHosts(InputSnapshot<?, ?> snapshot) {
    HostSnapshot<?> hostSnapshot = snapshot.hostSnapshot;
    int[] overdueHosts =
        hostSnapshot.overdueHosts.stream().filter(hostSnapshot::hasAvailableTime).toArray();
    int[] idleHosts =
        IntStream.range(0, hostSnapshot.getHostCount())
            .filter(
                hostIndex ->
                    hostSnapshot.availableFrom[hostIndex] == 0
                        && !hostSnapshot.overdueHosts.get(hostIndex))
            .toArray();
    if (overdueHosts.length == 0 || idleHosts.length == 0) {
      return;
    }
    int[] waitingTasks =
        IntStream.range(0, snapshot.tasks.size()).filter(snapshot::isWaiting).toArray();
    double[] minIdleRunSeconds =
        IntStream.of(waitingTasks)
            .mapToDouble(taskIndex -> findMinRunTime(snapshot, taskIndex, idleHosts))
            .toArray();
    for (int hostIndex : overdueHosts) {
      Progress.throwIfInterrupted();
      double availableSeconds = 0;
      double maxAvailableSeconds = Double.POSITIVE_INFINITY;
      for (int i = 0; i < waitingTasks.length; i++) {
        double runSeconds = snapshot.runTimes.getRunSeconds(waitingTasks[i], hostIndex);
        if (!hostSnapshot.canFitRun(
            hostIndex, snapshot.releaseOrEndSeconds[waitingTasks[i]], runSeconds)) {
          continue;
        }
        if (minIdleRunSeconds[i] == Double.POSITIVE_INFINITY) {
          // The task may have no other host, so it must still fit in the lease after the delay.
          maxAvailableSeconds =
              Math.min(
                  maxAvailableSeconds,
                  hostSnapshot.availableUntil[hostIndex] - runSeconds - TIE_BREAK_SECONDS);
        } else {
          availableSeconds =
              Math.max(availableSeconds, minIdleRunSeconds[i] - runSeconds + TIE_BREAK_SECONDS);
        }
      }
      hostSnapshot.availableFrom[hostIndex] =
          Math.max(
              hostSnapshot.availableFrom[hostIndex],
              Math.min(availableSeconds, maxAvailableSeconds));
    }
  }

  private static double findMinRunTime(
      InputSnapshot<?, ?> snapshot, int taskIndex, int[] idleHosts) {
    Progress.throwIfInterrupted();
    double minSeconds = Double.POSITIVE_INFINITY;
    for (int hostIndex : idleHosts) {
      double runSeconds = snapshot.runTimes.getRunSeconds(taskIndex, hostIndex);
      if (runSeconds < minSeconds
          && snapshot.hostSnapshot.canFitRun(
              hostIndex, snapshot.releaseOrEndSeconds[taskIndex], runSeconds)) {
        minSeconds = runSeconds;
      }
    }
    return minSeconds;
  }
}
