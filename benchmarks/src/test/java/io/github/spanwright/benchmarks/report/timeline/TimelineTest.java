package io.github.spanwright.benchmarks.report.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.spanwright.core.metrics.Run;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.Transfer;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.heuristics.Heuristics;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TimelineTest {
  private static final Schedule SCHEDULE =
      Heuristics.named("min-min").schedule(Datasets.load("mcell"));

  /**
   * Returns the time-weighted mean, from 0 to 1, of the line {@code lineIndex} of the utilization
   * figure.
   */
  private static double computeMeanUtilization(Timeline timeline, int lineIndex)
      throws IOException {
    List<?> series =
        (List<?>) JSON.std.mapFrom(timeline.utilizationFigure().option()).get("series");
    List<?> points = (List<?>) ((Map<?, ?>) series.get(lineIndex)).get("data");
    double area = 0;
    for (int i = 1; i < points.size(); i++) {
      area +=
          (getCoordinate(points, i, 0) - getCoordinate(points, i - 1, 0))
              * getCoordinate(points, i - 1, 1)
              / 100;
    }
    return area / getCoordinate(points, points.size() - 1, 0);
  }

  private static double getCoordinate(List<?> points, int pointIndex, int coordinateIndex) {
    return ((Number) ((List<?>) points.get(pointIndex)).get(coordinateIndex)).doubleValue();
  }

  @Test
  void hostLineMatchesScheduleUtilization() throws IOException {
    assertThat(computeMeanUtilization(Timeline.fromSchedule(SCHEDULE, "min-min"), 0))
        .isCloseTo(SCHEDULE.utilization(), within(0.002));
  }

  @Test
  void linkLineMatchesBusiestChannelForReservationsAndFlows() throws IOException {
    double maxBusySeconds =
        Collections.max(
            SCHEDULE.transfers().stream()
                .flatMap(transfer -> transfer.hops().stream())
                .collect(
                    Collectors.groupingBy(
                        Transfer.Hop::channel,
                        Collectors.summingDouble(hop -> hop.end() - hop.start())))
                .values());
    for (Timeline timeline :
        List.of(
            Timeline.fromSchedule(SCHEDULE, "min-min"),
            Timeline.fromSimulatedRun(Run.of(SCHEDULE)))) {
      assertThat(computeMeanUtilization(timeline, 1))
          .isCloseTo(maxBusySeconds / SCHEDULE.makespan(), within(0.002));
    }
  }

  @Test
  void drawsBoxPerTaskForSmallRun() {
    String ganttOption = Timeline.fromSchedule(SCHEDULE, "min-min").ganttFigure().option();
    assertThat(SCHEDULE.problem().workflow().tasks())
        .allMatch(task -> ganttOption.contains('"' + task.id() + "\\n"));
  }
}
