package io.github.spanwright.core.calibration;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.metrics.CompletedTransferTable;
import io.github.spanwright.core.metrics.Run;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/** Collects run times and transfers for a {@link Calibration}. An empty site id means unknown. */
public final class Measurements {
  /** Statistics of the runs of one task type at one site. */
  static final class RunStatistics {
    int runCount;
    double totalSeconds;

    /** The sum of the run times, each divided by its estimate if it has one. */
    double normalizedSum;

    double normalizedSumOfSquares;
  }

  /** Keyed by type, then by site, each in order of first occurrence. */
  final Map<String, Map<String, RunStatistics>> statisticsByType = new LinkedHashMap<>();

  /** The host count of each site with a run; 0 if it is unknown. */
  final Map<String, Integer> hostCountBySite = new LinkedHashMap<>();

  /** The tasks without a type that have estimates, and are therefore fitted together. */
  final Set<String> untypedTaskIds = new HashSet<>();

  final List<TimedTransfer> transfers = new ArrayList<>();

  private final Map<String, Boolean> hasEstimatesByType = new HashMap<>();

  /** Creates an empty collection. */
  public Measurements() {}

  /**
   * Adds a measured run.
   *
   * @param type the task type
   * @param seconds the run time
   * @param siteId the id of the site
   * @return this object, for chaining
   */
  public Measurements run(String type, String siteId, double seconds) {
    return run(type, siteId, seconds, OptionalDouble.empty());
  }

  /**
   * Adds a measured run of a type whose tasks differ in size.
   *
   * @param type the task type
   * @param seconds the run time
   * @param estimate a value proportional to the task's work, for all runs of a type or for none; a
   *     run with an estimate of 0 is ignored
   * @param siteId the id of the site
   * @return this object, for chaining
   * @throws BadInputException if a value is out of range, or only some runs have estimates
   */
  public Measurements run(String type, String siteId, double seconds, OptionalDouble estimate) {
    double workEstimate = estimate.orElse(1);
    if (!(seconds >= 0 && seconds <= Micros.toSeconds(Micros.MAX))) {
      throw new BadInputException("a run time must be from 0 s to 9,000 years, not " + seconds);
    } else if (!(workEstimate >= 0 && Double.isFinite(workEstimate))) {
      throw new BadInputException(
          "an estimate must be a finite number, 0 or more, not " + workEstimate);
    } else if (workEstimate == 0) {
      return this;
    } else if (hasEstimatesByType.computeIfAbsent(type, unused -> estimate.isPresent())
        != estimate.isPresent()) {
      throw new BadInputException(
          "only some runs of '" + type + "' have an estimate; give all or none");
    }
    RunStatistics statistics =
        statisticsByType
            .computeIfAbsent(type, unused -> new LinkedHashMap<>())
            .computeIfAbsent(siteId, unused -> new RunStatistics());
    statistics.runCount++;
    statistics.totalSeconds += seconds;
    statistics.normalizedSum += seconds / workEstimate;
    statistics.normalizedSumOfSquares += seconds / workEstimate * (seconds / workEstimate);
    if (!siteId.isEmpty()) {
      hostCountBySite.putIfAbsent(siteId, 0);
    }
    return this;
  }

  /**
   * Adds a measured run of a task without a type. Runs with estimates determine site speeds
   * together, as if they had one type.
   *
   * @param seconds the run time
   * @param estimate a value proportional to the task's work
   * @param taskId the id of the task
   * @param siteId the id of the site
   * @return this object, for chaining
   */
  public Measurements addUntypedRun(
      String taskId, String siteId, double seconds, OptionalDouble estimate) {
    run(taskId, siteId, seconds, estimate);
    if (estimate.isPresent()) {
      untypedTaskIds.add(taskId);
    }
    return this;
  }

  /**
   * Adds a measured transfer.
   *
   * @param transfer the transfer
   * @return this object, for chaining
   */
  public Measurements transfer(TimedTransfer transfer) {
    transfers.add(transfer);
    return this;
  }

  /**
   * Adds a run's transfers and successful jobs. Unless the run is a trace, each task's work is its
   * estimate.
   *
   * @param run the run
   * @return this object, for chaining
   */
  public Measurements add(Run run) {
    Platform platform = run.problem().platform();
    for (Task task : run.problem().workflow().tasks()) {
      int jobIndex = run.findSuccessfulAttempt(task.index());
      if (jobIndex != Run.UNKNOWN && run.getAttempts().getRunMicros(jobIndex) != Run.UNKNOWN) {
        addJob(run, task, jobIndex);
      }
    }
    for (int siteIndex : platform.getComputeSiteIndexes()) {
      hostCountBySite.replace(platform.getSiteId(siteIndex), platform.getHostCount(siteIndex));
    }
    CompletedTransferTable completedTransfers = run.transfers();
    for (int i = 0; i < completedTransfers.size(); i++) {
      transfer(
          new TimedTransfer(
              platform.getSiteId(completedTransfers.getRoute(i).getSourceIndex()),
              platform.getSiteId(completedTransfers.getRoute(i).getTargetIndex()),
              completedTransfers.getFileCount(i),
              (double) completedTransfers.getBytes(i),
              Micros.toSeconds(completedTransfers.getStartMicros(i)),
              Micros.toSeconds(
                  completedTransfers.getArrivalMicros(i) - completedTransfers.getStartMicros(i))));
    }
    return this;
  }

  private void addJob(Run run, Task task, int jobIndex) {
    int siteIndex = run.getAttempts().getSiteIndex(jobIndex);
    String siteId = siteIndex == Run.UNKNOWN ? "" : run.problem().platform().getSiteId(siteIndex);
    double seconds = Micros.toSeconds(run.getAttempts().getRunMicros(jobIndex));
    OptionalDouble estimate =
        run.isTrace() ? OptionalDouble.empty() : OptionalDouble.of(task.work());
    if (task.type().isEmpty()) {
      addUntypedRun(task.id(), siteId, seconds, estimate);
    } else {
      run(task.type(), siteId, seconds, estimate);
    }
  }
}
