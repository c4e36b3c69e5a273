package io.github.spanwright.benchmarks.baseline;

import io.github.spanwright.core.chart.GanttChart;
import io.github.spanwright.core.chart.HostTimelines;
import io.github.spanwright.core.chart.Slot;
import io.github.spanwright.core.internal.text.NameSuggestions;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.SchedulingException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * An array-based reference implementation of the batch heuristics as published: each round
 * evaluates every remaining task on the two earliest hosts of each pool and schedules one task.
 * This takes {@code n(n+1)/2} evaluations for {@code n} tasks, so the total time can be projected
 * from the first rounds.
 *
 * <p>It supports matrices, and independent single-core tasks whose inputs are stored at one site at
 * most two links from the hosts. It rejects all other problems.
 */
public final class ReferenceBatchScheduler {
  /** The names of the supported heuristics. */
  public static final List<String> RULES = List.of("min-min", "max-min", "sufferage", "xsufferage");

  private enum Rule {
    MIN_MIN,
    MAX_MIN,
    SUFFERAGE,
    XSUFFERAGE
  }

  private final String name;
  private final Rule rule;
  private final Problem problem;
  private final Platform platform;
  private final GanttChart chart;
  private final TaskBlock[] blocks;
  private final TopTwoCompletions topTwo = new TopTwoCompletions();
  private final long[] endMicros = new long[TaskBlock.CAPACITY];
  private final long[] otherPoolEndMicros = new long[TaskBlock.CAPACITY];
  private int remainingTaskCount;

  /** Initializes the first round of {@code rule}, which must be one of {@link #RULES}. */
  public ReferenceBatchScheduler(String rule, Problem problem) {
    if (!RULES.contains(rule)) {
      throw NameSuggestions.createUnknownNameException(
          "rule of the reference implementation", rule, RULES);
    }
    Optional<String> unsupportedReason = findUnsupportedReason(problem);
    if (unsupportedReason.isPresent()) {
      throw new SchedulingException(unsupportedReason.get());
    }
    name = rule;
    this.rule = Rule.values()[RULES.indexOf(rule)];
    this.problem = problem;
    chart = new GanttChart(problem, Progress.SILENT);
    platform = problem.platform();
    remainingTaskCount = problem.workflow().getTaskCount();
    int[][] channels = ReferencePreconditions.findChannelsToPools(problem);
    boolean hasReadyTimes = ReferencePreconditions.hasReadyTimes(problem);
    blocks = new TaskBlock[(remainingTaskCount + TaskBlock.CAPACITY - 1) / TaskBlock.CAPACITY];
    Arrays.setAll(
        blocks, i -> new TaskBlock(chart, i * TaskBlock.CAPACITY, channels, hasReadyTimes));
  }

  /** Returns the reason why the problem is unsupported, or empty if it is supported. */
  public static Optional<String> findUnsupportedReason(Problem problem) {
    return ReferencePreconditions.findUnsupportedFeature(problem)
        .map(feature -> "the reference implementation does not support " + feature);
  }

  /** Returns the total number of task evaluations over all rounds. */
  public static long countEvaluations(Problem problem) {
    return countEvaluations(problem.workflow().getTaskCount());
  }

  private static long countEvaluations(long taskCount) {
    return taskCount * (taskCount + 1) / 2;
  }

  /** Returns the number of task evaluations in the remaining rounds. */
  public long getRemainingEvaluationCount() {
    return countEvaluations(remainingTaskCount);
  }

  /**
   * Runs complete rounds until at least {@code minEvaluationCount} evaluations are done or no task
   * remains.
   */
  public void runRounds(long minEvaluationCount) {
    long initialEvaluationCount = getRemainingEvaluationCount();
    while (remainingTaskCount > 0
        && initialEvaluationCount - getRemainingEvaluationCount() < minEvaluationCount) {
      scheduleTask(selectTask());
    }
  }

  /** Runs the remaining rounds and returns the schedule. */
  public Schedule completeSchedule() {
    runRounds(Long.MAX_VALUE);
    return chart.finish(name);
  }

  private int selectTask() {
    int selectedTaskIndex = 0;
    long maxPriority = Long.MIN_VALUE;
    for (TaskBlock block : blocks) {
      evaluateBlock(block);
      for (int position = 0; position < block.size(); position++) {
        long priority = getPriority(position);
        if (priority > maxPriority) {
          maxPriority = priority;
          selectedTaskIndex = block.getTaskIndex(position);
        }
      }
    }
    return selectedTaskIndex;
  }

  private void evaluateBlock(TaskBlock block) {
    HostTimelines hosts = chart.hosts();
    int taskCount = block.size();
    topTwo.clear(taskCount);
    int poolIndex = 0;
    while (poolIndex < platform.getPoolCount()) {
      block.computeEndTimes(poolIndex, hosts.getFirstAvailableMicros(poolIndex), endMicros);
      switch (rule) {
        case MIN_MIN, MAX_MIN -> topTwo.updateBest(endMicros, taskCount);
        case SUFFERAGE -> {
          topTwo.updateBoth(endMicros, taskCount);
          if (hosts.getSecondAvailableMicros(poolIndex) != Micros.NEVER) {
            block.computeEndTimes(poolIndex, hosts.getSecondAvailableMicros(poolIndex), endMicros);
            topTwo.updateSecond(endMicros, taskCount);
          }
        }
        case XSUFFERAGE -> {
          int lastPoolIndex = platform.getFirstPoolIndex(platform.getSiteOfPool(poolIndex) + 1) - 1;
          while (poolIndex < lastPoolIndex) {
            poolIndex++;
            block.computeEndTimes(
                poolIndex, hosts.getFirstAvailableMicros(poolIndex), otherPoolEndMicros);
            TopTwoCompletions.updateMinima(endMicros, otherPoolEndMicros, taskCount);
          }
          topTwo.updateBoth(endMicros, taskCount);
        }
      }
      poolIndex++;
    }
  }

  private long getPriority(int position) {
    return switch (rule) {
      case MIN_MIN -> -topTwo.getBestMicros(position);
      case MAX_MIN -> topTwo.getBestMicros(position);
      case SUFFERAGE, XSUFFERAGE -> topTwo.getSufferageMicros(position);
    };
  }

  private void scheduleTask(int taskIndex) {
    Slot slot = findBestSlot(taskIndex);
    int siteIndex = platform.getSiteOfHost(slot.getFirstHostIndex());
    Workflow workflow = problem.workflow();
    int[] affectedReaders =
        workflow.inputs().stream(taskIndex)
            .filter(fileIndex -> chart.arrival(fileIndex, siteIndex) == Micros.NEVER)
            .flatMap(workflow.readers()::stream)
            .toArray();
    chart.book(taskIndex, slot);
    blocks[taskIndex / TaskBlock.CAPACITY].removeTask(taskIndex);
    remainingTaskCount--;
    for (int readerIndex : affectedReaders) {
      blocks[readerIndex / TaskBlock.CAPACITY].updateReadyTimes(readerIndex, siteIndex);
    }
  }

  private Slot findBestSlot(int taskIndex) {
    Slot bestSlot = null;
    for (int siteIndex = 0; siteIndex < platform.getSiteCount(); siteIndex++) {
      Slot slot =
          chart
              .hosts()
              .findBestSlot(
                  taskIndex, siteIndex, chart.planInputs(taskIndex).computeReadyTime(siteIndex));
      if (slot != null && (bestSlot == null || slot.end() < bestSlot.end())) {
        bestSlot = slot;
      }
    }
    if (bestSlot == null) {
      throw chart.createNoHostException(taskIndex);
    }
    return bestSlot;
  }
}
