package io.github.spanwright.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Placement;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.datasets.format.ProblemFile;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.heuristics.list.TaskRanks;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares every slot with the example graphs of the HEFT and PEFT papers. */
class ListPapersTest {
  private static Problem loadGraph(String name) {
    return ProblemFile.read(Path.of("src/test/resources/cases/list", name + ".json"));
  }

  @ParameterizedTest
  @CsvSource({"heft2002, heft, 80", "heft2002, cpop, 86", "peft2014, peft, 122"})
  void matchesPublishedMakespans(String graphName, String heuristic, double expectedMakespan) {
    assertThat(Heuristics.named(heuristic).schedule(loadGraph(graphName)).makespan())
        .isEqualTo(expectedMakespan);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/cases/list/schedules.tsv", delimiter = '\t', numLinesToSkip = 1)
  void matchesPublishedSlotsAndRanks(
      String graphName,
      String heuristic,
      int taskNumber,
      int processorNumber,
      double start,
      double end,
      double rank) {
    Problem problem = loadGraph(graphName);
    Schedule schedule = Heuristics.named(heuristic).schedule(problem);

    assertThat(schedule.placementOf("T" + taskNumber))
        .extracting(Placement::site, Placement::start, Placement::end)
        .containsExactly("P" + processorNumber, start, end);
    assertThat(TaskRanks.computeUpward(problem).getRankSeconds(taskNumber - 1))
        .isCloseTo(rank, within(1e-3));
  }
}
