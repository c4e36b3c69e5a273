package io.github.spanwright.heuristics.search.tree;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.chart.GanttChart;
import io.github.spanwright.core.chart.Slot;
import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.FileBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.TaskBuilder;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import io.github.spanwright.heuristics.RandomProblems;
import io.github.spanwright.heuristics.search.effort.Effort;
import io.github.spanwright.heuristics.search.effort.SearchBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs the search without an incumbent or a bound, so that only its own pruning applies. */
class ScheduleBranchAndBoundTest {
  private static Schedule runSearch(Problem problem) {
    SearchBudget budget = Effort.of(1).withSteps(Long.MAX_VALUE).start(Progress.SILENT);
    ScheduleBranchAndBound search = new ScheduleBranchAndBound(problem, "tree", null, budget);
    assertThat(search.runSearch(0)).isTrue();
    Schedule bestSchedule = Objects.requireNonNull(search.getBestSchedule());
    ScheduleValidator.validate(bestSchedule);
    return bestSchedule;
  }

  /**
   * A classic task graph with independent timing arithmetic. An edge weight of -1 means no edge.
   */
  private record TaskGraph(int[][] runTimes, int[][] edgeWeights) {
    static TaskGraph of(long seed) {
      SplittableRandom random = new SplittableRandom(seed);
      int taskCount = random.nextInt(3, 7);
      int hostCount = random.nextInt(2, 4);
      boolean hasIdenticalHosts = random.nextBoolean();
      double density = random.nextInt(3) * 0.25;
      TaskGraph graph = new TaskGraph(new int[taskCount][hostCount], new int[taskCount][taskCount]);
      for (int taskIndex = 0; taskIndex < taskCount; taskIndex++) {
        int commonRunTime = random.nextInt(6);
        Arrays.setAll(
            graph.runTimes[taskIndex],
            hostIndex -> hasIdenticalHosts ? commonRunTime : random.nextInt(6));
        int childIndex = taskIndex;
        Arrays.setAll(
            graph.edgeWeights[taskIndex],
            parentIndex ->
                parentIndex < childIndex && random.nextDouble() < density ? random.nextInt(6) : -1);
      }
      return graph;
    }

    Problem toProblem() {
      List<String> siteIds = IntStream.range(0, runTimes[0].length).mapToObj(i -> "p" + i).toList();
      PlatformBuilder platform = Platform.builder();
      for (int siteIndex = 0; siteIndex < siteIds.size(); siteIndex++) {
        platform.site(siteIds.get(siteIndex), Pool.of(1, 1));
        for (String earlierSiteId : siteIds.subList(0, siteIndex)) {
          platform.link(Link.between(earlierSiteId, siteIds.get(siteIndex), 1).withoutContention());
        }
      }
      WorkflowBuilder workflow = Workflow.builder("graph");
      List<TaskBuilder> tasks = new ArrayList<>();
      for (int taskIndex = 0; taskIndex < runTimes.length; taskIndex++) {
        double[] row = Arrays.stream(runTimes[taskIndex]).asDoubleStream().toArray();
        tasks.add(workflow.task("t" + taskIndex).times(siteIds, row));
        for (int parentIndex = 0; parentIndex < taskIndex; parentIndex++) {
          if (edgeWeights[taskIndex][parentIndex] >= 0) {
            FileBuilder file =
                workflow.file(parentIndex + "-" + taskIndex, edgeWeights[taskIndex][parentIndex]);
            tasks.get(parentIndex).writes(file);
            tasks.get(taskIndex).reads(file);
          }
        }
      }
      return Problem.of(workflow.build(), platform.build());
    }

    int findOptimalMakespan(
        int[] hostByTask, int[] endTimes, int[] availableTimes, int scheduledMask) {
      if (Integer.bitCount(scheduledMask) == runTimes.length) {
        return Arrays.stream(endTimes).max().orElseThrow();
      }
      int minMakespan = Integer.MAX_VALUE;
      for (int taskIndex = 0; taskIndex < runTimes.length; taskIndex++) {
        for (int hostIndex = 0;
            hostIndex < availableTimes.length && isReady(taskIndex, scheduledMask);
            hostIndex++) {
          int previousAvailableTime = availableTimes[hostIndex];
          int startTime = previousAvailableTime;
          for (int parentIndex = 0; parentIndex < taskIndex; parentIndex++) {
            int transferTime =
                hostByTask[parentIndex] == hostIndex ? 0 : edgeWeights[taskIndex][parentIndex];
            startTime =
                edgeWeights[taskIndex][parentIndex] < 0
                    ? startTime
                    : Math.max(startTime, endTimes[parentIndex] + transferTime);
          }
          hostByTask[taskIndex] = hostIndex;
          endTimes[taskIndex] = startTime + runTimes[taskIndex][hostIndex];
          availableTimes[hostIndex] = endTimes[taskIndex];
          minMakespan =
              Math.min(
                  minMakespan,
                  findOptimalMakespan(
                      hostByTask, endTimes, availableTimes, scheduledMask | 1 << taskIndex));
          availableTimes[hostIndex] = previousAvailableTime;
        }
      }
      return minMakespan;
    }

    private boolean isReady(int taskIndex, int scheduledMask) {
      for (int parentIndex = 0; parentIndex < taskIndex; parentIndex++) {
        if (edgeWeights[taskIndex][parentIndex] >= 0 && (scheduledMask >> parentIndex & 1) == 0) {
          return false;
        }
      }
      return (scheduledMask >> taskIndex & 1) == 0;
    }
  }

  @Test
  void matchesOptimumOfClassicTaskGraphs() {
    for (int seed = 0; seed < 200; seed++) {
      TaskGraph graph = TaskGraph.of(seed);
      int taskCount = graph.runTimes.length;
      int optimum =
          graph.findOptimalMakespan(
              new int[taskCount], new int[taskCount], new int[graph.runTimes[0].length], 0);
      assertThat(runSearch(graph.toProblem()).makespan()).as("seed " + seed).isEqualTo(optimum);
    }
  }

  @Test
  void matchesExhaustiveSearch() {
    int testedCount = 0;
    for (int seed = 0; testedCount < 150; seed++) {
      Problem problem = RandomProblems.of(seed, 4);
      if (problem.platform().getHostCount() <= 5) {
        testedCount++;
        assertThat(runSearch(problem).getMakespanMicros())
            .as("seed " + seed)
            .isEqualTo(findMinMakespan(problem, new ArrayList<>()));
      }
    }
  }

  /** Enumerates every order and host on the chart; {@code path} holds (task, host) pairs. */
  private static long findMinMakespan(Problem problem, List<int[]> path) {
    Workflow workflow = problem.workflow();
    GanttChart chart = new GanttChart(problem, Progress.SILENT);
    for (int[] step : path) {
      int siteIndex = problem.platform().getSiteOfHost(step[1]);
      Slot slot =
          workflow.cores(step[0]) > 1
              ? chart.bestSlot(step[0], siteIndex)
              : chart
                  .hosts()
                  .findSlotOnHost(
                      step[1], step[0], chart.planInputs(step[0]).computeReadyTime(siteIndex));
      if (slot == null) {
        return Micros.NEVER;
      }
      chart.book(step[0], slot);
    }
    if (path.size() == workflow.getTaskCount()) {
      return chart.finish("all").getMakespanMicros();
    }
    long minMakespanMicros = Micros.NEVER;
    for (int taskIndex = 0; taskIndex < workflow.getTaskCount(); taskIndex++) {
      if (!chart.isScheduled(taskIndex)
          && workflow.parents().stream(taskIndex).allMatch(chart::isScheduled)) {
        for (int hostIndex = 0; hostIndex < problem.platform().getHostCount(); hostIndex++) {
          path.add(new int[] {taskIndex, hostIndex});
          minMakespanMicros = Math.min(minMakespanMicros, findMinMakespan(problem, path));
          path.remove(path.size() - 1);
        }
      }
    }
    return minMakespanMicros;
  }
}
