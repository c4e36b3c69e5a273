package io.github.spanwright.datasets.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.InvalidScheduleException;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import io.github.spanwright.core.schedule.Transfer;
import io.github.spanwright.datasets.RejectionAssertions;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleFileTest {
  private static final String SCHEDULE =
      """
      {
       "format": "spanwright-schedule/1",
       "heuristic": "mine",
       "makespan": 200000000002.000001,
       "tasks": [
        {"id": "t", "site": "east", "hosts": [1], "start": 200000000000.000001, "end": 200000000002.000001}
       ],
       "transfers": [
        {"files": ["f"], "route": ["store", "hub", "east"], "hops": [[0, 0.5], [0, 1]]}
       ]
      }
      """;

  @TempDir Path tempDirectory;

  private Schedule readSchedule(String text) throws IOException {
    WorkflowBuilder workflow = Workflow.builder("tiny");
    workflow.task("t").work(2).reads(workflow.file("f", 10));
    Platform platform =
        Platform.builder()
            .site("store")
            .site("east", Pool.of(2, 1))
            .router("hub")
            .link("store", "hub", 20)
            .link("hub", "east", 10)
            .build();
    return ScheduleFile.read(
        Files.writeString(tempDirectory.resolve("s.json"), text),
        Problem.of(workflow.build(), platform));
  }

  private Path copyResource(String name) throws IOException {
    try (InputStream in = getClass().getResourceAsStream(name)) {
      return Files.write(tempDirectory.resolve(name), in.readAllBytes());
    }
  }

  @Test
  void preservesTimesBeyondDoublePrecision() throws IOException {
    Schedule schedule = readSchedule(SCHEDULE);
    ScheduleValidator.validate(schedule);
    StringWriter out = new StringWriter();
    ScheduleFile.write(schedule, out);

    assertThat(schedule.getMakespanMicros()).isEqualTo(200_000_000_002_000_001L);
    assertThat(out).hasToString(SCHEDULE);
  }

  @Test
  void roundsTimesToMicroseconds() throws IOException {
    Schedule schedule =
        readSchedule(SCHEDULE.replace("[0, 0.5]", "[1e-999999999, 4.9999999999e-1]"));
    assertThat(schedule.transfers().get(0).hops().get(0))
        .extracting(Transfer.Hop::start, Transfer.Hop::end)
        .containsExactly(0.0, 0.5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"routes", "busy-hosts"})
  void validatesAndRoundTripsExternalSchedules(String name) throws IOException {
    Problem problem = ProblemFile.read(copyResource(name + "-problem.json"));
    Schedule schedule = ScheduleFile.read(copyResource(name + "-min-min.json"), problem);
    ScheduleValidator.validate(schedule);
    ScheduleFile.write(schedule, tempDirectory.resolve("again.json"));
    Schedule reloaded = ScheduleFile.read(tempDirectory.resolve("again.json"), problem);

    assertThat(reloaded.placements()).isEqualTo(schedule.placements());
    assertThat(reloaded.transfers()).isNotEmpty().isEqualTo(schedule.transfers());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      "id": "t"        | "id": "u"        | unknown task 'u'
      "site": "east"   | "site": "west"   | task 't': unknown site 'west'
      "hosts": [1]     | "hosts": [2]     | host east/2 does not exist
      ["f"]            | ["g"]            | unknown file 'g'
      "hub",           | ` `              | is not the platform's route, which is [store, hub, east]
      "hub", "east"    | "hub"            | unknown site 'hub'
      [0, 0.5],        | ` `              | one hop for each link
      """)
  void rejectsScheduleOfDifferentProblem(String validText, String invalidText, String message) {
    assertThatThrownBy(() -> readSchedule(SCHEDULE.replace(validText, invalidText)))
        .isInstanceOf(InvalidScheduleException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      "hops"    | "hop"        | did you mean 'hops'?
      [0, 1]    | [0, 1, 2]    | a hop is [start, end]
      [0, 1]    | [0, 1e99999] | at most 9,000 years
      """)
  void syntaxErrorTakesPrecedenceOverMismatch(
      String validText, String invalidText, String message) {
    RejectionAssertions.assertRejected(
        () -> readSchedule(SCHEDULE.replace("\"t\"", "\"u\"").replace(validText, invalidText)),
        "s.json: line 9, column ",
        message);
  }
}
