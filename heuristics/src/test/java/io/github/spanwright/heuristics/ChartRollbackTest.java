package io.github.spanwright.heuristics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.spanwright.core.chart.Checkpoint;
import io.github.spanwright.core.chart.GanttChart;
import io.github.spanwright.core.chart.InsertionPolicy;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ChartRollbackTest {
  @ParameterizedTest
  @EnumSource
  void chartWithRollbacksEqualsChartWithout(InsertionPolicy policy) {
    for (long seed = 0; seed < 150; seed++) {
      Problem problem = RandomProblems.of(seed, 30);
      int taskCount = problem.workflow().getTaskCount();
      GanttChart expectedChart = new GanttChart(problem, policy, Progress.SILENT);
      GanttChart actualChart = new GanttChart(problem, policy, Progress.SILENT);
      SplittableRandom random = new SplittableRandom(seed);
      for (int position = 0; position < taskCount; position++) {
        Checkpoint checkpoint = actualChart.checkpoint();
        for (int laterPosition = position; laterPosition < taskCount; laterPosition++) {
          scheduleAtRandomSite(actualChart, laterPosition, random.nextLong());
        }
        Schedule discarded = actualChart.finish("discarded");
        actualChart.rollback(checkpoint);

        long siteSeed = random.nextLong();
        scheduleAtRandomSite(expectedChart, position, siteSeed);
        scheduleAtRandomSite(actualChart, position, siteSeed);
        ScheduleValidator.validate(discarded);
      }
      assertEqualSchedules(actualChart.finish("test"), expectedChart.finish("test"));
    }
  }

  @Test
  void rejectsInvalidatedAndForeignCheckpoints() {
    Problem problem = RandomProblems.of(1, 8);
    GanttChart chart = new GanttChart(problem, Progress.SILENT);
    Checkpoint first = chart.checkpoint();
    scheduleAtRandomSite(chart, 0, 1);
    Checkpoint second = chart.checkpoint();
    chart.rollback(first);
    scheduleAtRandomSite(chart, 0, 1);
    chart.checkpoint();
    Checkpoint foreign = new GanttChart(problem, Progress.SILENT).checkpoint();

    assertThatIllegalArgumentException().isThrownBy(() -> chart.rollback(second));
    assertThatIllegalArgumentException().isThrownBy(() -> chart.rollback(foreign));
    chart.rollback(first);
    assertThat(chart.isScheduled(problem.workflow().getLevels().getValue(0))).isFalse();
  }

  /** Schedules the task at this position of the topological order. */
  private static void scheduleAtRandomSite(GanttChart chart, int position, long seed) {
    int taskIndex = chart.problem().workflow().getLevels().getValue(position);
    int[] feasibleSites =
        IntStream.range(0, chart.problem().platform().getSiteCount())
            .filter(siteIndex -> chart.bestSlot(taskIndex, siteIndex) != null)
            .toArray();
    chart.commitAtSite(
        taskIndex, feasibleSites[new SplittableRandom(seed).nextInt(feasibleSites.length)]);
  }

  private static void assertEqualSchedules(Schedule actual, Schedule expected) {
    assertThat(actual.placements()).isEqualTo(expected.placements());
    assertThat(actual.transfers()).isEqualTo(expected.transfers());
    assertThat(actual.getMakespanMicros()).isEqualTo(expected.getMakespanMicros());
  }
}
