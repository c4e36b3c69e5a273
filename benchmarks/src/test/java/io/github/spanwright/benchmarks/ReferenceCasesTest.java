package io.github.spanwright.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import io.github.spanwright.datasets.format.ProblemFile;
import io.github.spanwright.datasets.format.ScheduleFile;
import io.github.spanwright.heuristics.Heuristics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The schedules in {@code cases/batch} come from an independent, slow implementation. */
class ReferenceCasesTest {
  private static final Path CASES_DIRECTORY = Path.of("src/test/resources/cases/batch");
  private static final String PROBLEM_FILE_NAME = "problem.json";

  static List<Path> listScheduleFiles() throws IOException {
    try (Stream<Path> files = Files.walk(CASES_DIRECTORY)) {
      return files
          .filter(file -> Files.isRegularFile(file) && !file.endsWith(PROBLEM_FILE_NAME))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("listScheduleFiles")
  void matchesReferenceSchedule(Path file) {
    Problem problem = ProblemFile.read(file.resolveSibling(PROBLEM_FILE_NAME));
    Schedule reference = ScheduleFile.read(file, problem);
    ScheduleValidator.validate(reference);

    Schedule schedule = Heuristics.named(reference.heuristic()).schedule(problem);

    assertThat(PlacementFormatter.formatPlacements(schedule))
        .containsExactlyElementsOf(PlacementFormatter.formatPlacements(reference));
  }
}
