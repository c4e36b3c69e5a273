package io.github.spanwright.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.bound.LowerBound;
import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.heuristics.Heuristics;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Verifies the results that the manual reports for {@code locality}. */
class LocalityQualityTest {
  private static final List<String> BASELINE_HEURISTICS =
      List.of("min-min", "max-min", "sufferage", "xsufferage", "workqueue");

  private static Schedule runHeuristic(String heuristic, Problem problem) {
    return Heuristics.named(heuristic).schedule(problem);
  }

  @ParameterizedTest
  @CsvSource({"cybershake-lgu[order=shuffled], 1.01", "cybershake-lgu-dag, 1.02"})
  void makespanIsNearBoundAtFullScale(String dataset, double maxRatio) {
    Problem problem = Datasets.load(dataset);
    Schedule schedule = runHeuristic("locality", problem);

    ScheduleValidator.validate(schedule);
    assertThat(schedule.makespan() / LowerBound.of(problem).seconds()).isBetween(1.0, maxRatio);
  }

  @Test
  void transfersNearMinimumBytes() {
    Problem problem = Datasets.load("cybershake-lgu");
    double minBytes = problem.workflow().files().stream().mapToLong(DataFile::bytes).sum();

    assertThat(runHeuristic("locality", problem).bytesMoved() / minBytes).isBetween(1.0, 1.01);
  }

  @Test
  void outperformsBaselinesOnParameterSweep() {
    assertOutperformsBaselines(
        Stream.of(0, 1, 5, 10, 20, 40).map(cost -> Datasets.load("mcell[cost=" + cost + "]")));
  }

  @Test
  void outperformsBaselinesOnOverlappingFiles() {
    assertOutperformsBaselines(
        Stream.of(1, 2, 3, 4, 5)
            .map(
                seed ->
                    Datasets.load(
                        "overlap[inputs=" + seed + "]", LoadOptions.defaults().withSeed(seed))));
  }

  private static void assertOutperformsBaselines(Stream<Problem> problemStream) {
    List<Problem> problems = problemStream.toList();
    double localityLogSum = sumLogMakespans("locality", problems);
    for (String baseline : BASELINE_HEURISTICS) {
      assertThat(localityLogSum).as(baseline).isLessThan(sumLogMakespans(baseline, problems));
    }
  }

  private static double sumLogMakespans(String heuristic, List<Problem> problems) {
    return problems.stream()
        .mapToDouble(problem -> Math.log(runHeuristic(heuristic, problem).makespan()))
        .sum();
  }
}
