package io.github.spanwright.heuristics.embed;

import java.util.BitSet;
import java.util.function.BiPredicate;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** The run time of each waiting task on each host, as a table or as {@code work / speed}. */
final class RunTimeSnapshot {
  private final double[] speeds;
  private final double[] work;
  private final double[] @Nullable [] runSecondsByTask;

  /** The hosts that may run a task; null if all may. */
  private final @Nullable BitSet[] eligibleHostsByTask;

  RunTimeSnapshot(int taskCount, HostSnapshot<?> hostSnapshot) {
    speeds = hostSnapshot.speeds;
    work = new double[taskCount];
    runSecondsByTask = new double[taskCount][];
    eligibleHostsByTask = new BitSet[taskCount];
  }

  /**
   * Evaluates the caller's functions for one task. {@code pinnedHostIndex} is {@link
   * ObjectIndex#ABSENT} if it is not pinned.
   */
  <T, H> void readTask(
      int taskIndex,
      T task,
      int pinnedHostIndex,
      ObjectIndex<H> hosts,
      PlannerConfig<T, H> config) {
    BitSet eligibleHosts =
        findEligibleHosts(
            task,
            pinnedHostIndex,
            hosts,
            config.eligibilityRules.isEmpty() ? null : config::isEligible);
    ToDoubleBiFunction<? super T, ? super H> runTimeFunction = config.runTimeFunction;
    if (runTimeFunction == null) {
      work[taskIndex] =
          CallbackChecks.requireDuration(config.work.applyAsDouble(task), "the work", task);
    } else {
      double[] row = new double[hosts.size()];
      for (int hostIndex = 0; hostIndex < row.length; hostIndex++) {
        boolean isEligible = eligibleHosts == null || eligibleHosts.get(hostIndex);
        row[hostIndex] =
            isEligible
                ? runTimeFunction.applyAsDouble(task, hosts.get(hostIndex))
                : Double.POSITIVE_INFINITY;
        if (!CallbackChecks.isDuration(row[hostIndex])) {
          if (row[hostIndex] != Double.POSITIVE_INFINITY) {
            throw CallbackChecks.createDurationException(
                row[hostIndex], "the run time", task + " on " + hosts.get(hostIndex));
          }
          eligibleHosts = eligibleHosts == null ? createFullHostSet(row.length) : eligibleHosts;
          eligibleHosts.clear(hostIndex);
        }
      }
      runSecondsByTask[taskIndex] = row;
    }
    eligibleHostsByTask[taskIndex] =
        eligibleHosts == null || eligibleHosts.cardinality() == hosts.size() ? null : eligibleHosts;
  }

  private static <T, H> @Nullable BitSet findEligibleHosts(
      T task,
      int pinnedHostIndex,
      ObjectIndex<H> hosts,
      @Nullable BiPredicate<? super T, ? super H> rule) {
    if (rule == null && pinnedHostIndex == ObjectIndex.ABSENT) {
      return null;
    }
    BitSet eligibleHosts = new BitSet();
    int endHostIndex = pinnedHostIndex == ObjectIndex.ABSENT ? hosts.size() : pinnedHostIndex + 1;
    for (int hostIndex = Math.max(0, pinnedHostIndex); hostIndex < endHostIndex; hostIndex++) {
      eligibleHosts.set(hostIndex, rule == null || rule.test(task, hosts.get(hostIndex)));
    }
    return eligibleHosts;
  }

  private static BitSet createFullHostSet(int hostCount) {
    BitSet allHosts = new BitSet(hostCount);
    allHosts.set(0, hostCount);
    return allHosts;
  }

  /** Returns the run time in seconds, or infinity if the host cannot run the task. */
  double getRunSeconds(int taskIndex, int hostIndex) {
    return getWorkOnHost(taskIndex, hostIndex) / speeds[hostIndex];
  }

  /** Returns the run time in seconds at speed 1, or infinity if the host cannot run the task. */
  double getWorkOnHost(int taskIndex, int hostIndex) {
    double[] row = runSecondsByTask[taskIndex];
    if (row != null) {
      return row[hostIndex];
    }
    BitSet eligibleHosts = eligibleHostsByTask[taskIndex];
    return eligibleHosts == null || eligibleHosts.get(hostIndex)
        ? work[taskIndex]
        : Double.POSITIVE_INFINITY;
  }

  boolean isEligibleOnAllHosts(int taskIndex) {
    return eligibleHostsByTask[taskIndex] == null;
  }

  /** Returns the run time on each host, or null if run times are {@code work / speed}. */
  double @Nullable [] getRunTimeRow(int taskIndex) {
    return runSecondsByTask[taskIndex];
  }

  double getWork(int taskIndex) {
    return work[taskIndex];
  }
}
