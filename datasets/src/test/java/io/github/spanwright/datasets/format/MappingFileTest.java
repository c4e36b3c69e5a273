package io.github.spanwright.datasets.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.InvalidScheduleException;
import io.github.spanwright.core.streaming.Mapping;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingFileTest {
  private static final String VALID_MAPPING =
      """
      {
       "format": "spanwright-mapping/1",
       "heuristic": "ldp",
       "frameRate": 0.25,
       "tasks": [
        {"id": "a", "site": "east", "hosts": [1]},
        {"id": "b", "site": "east", "hosts": [0]}
       ]
      }
      """;

  @TempDir Path tempDirectory;

  private static Problem createProblem() {
    WorkflowBuilder workflow = Workflow.builder("two");
    workflow.task("a").work(4);
    workflow.task("b").work(1);
    return Problem.of(workflow.build(), Platform.builder().site("east", Pool.of(2, 1)).build());
  }

  private Mapping readMapping(String text) throws IOException {
    return MappingFile.read(
        Files.writeString(tempDirectory.resolve("m.json"), text), createProblem());
  }

  @Test
  void roundTripsMapping() throws IOException {
    Path copyPath = tempDirectory.resolve("copy.json");
    MappingFile.write(readMapping("\uFEFF" + VALID_MAPPING.replace("\n", "\r\n")), copyPath);
    assertThat(copyPath).hasContent(VALID_MAPPING);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          0.25 | 0.3    | the frame rate is 0.25, not 0.3
          [0]  | [1]    | the frame rate is 0.2, not 0.25
          [0]  | [2]    | task 'b': host east/2 does not exist
          [0]  | [0, 1] | task 'b' must have exactly one host
          "b"  | "a"    | task 'a' is placed twice
          "b"  | "c"    | unknown task 'c'
          """)
  void reportsViolatedConstraint(String original, String replacement, String expectedMessage) {
    assertThatThrownBy(() -> readMapping(VALID_MAPPING.replace(original, replacement)))
        .isInstanceOf(InvalidScheduleException.class)
        .hasMessageContaining(expectedMessage);
  }

  @Test
  void reportsMissingTask() {
    assertThatThrownBy(() -> readMapping(VALID_MAPPING.replaceFirst("\\{\"id\": \"a\".*", "")))
        .isInstanceOf(InvalidScheduleException.class)
        .hasMessageContaining("task 'a' is on no host");
  }

  @Test
  void rejectsMalformedFileWithLineNumber() {
    assertThatThrownBy(() -> readMapping(VALID_MAPPING.replace("frameRate", "framerate")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("m.json: line 4", "frameRate");
    assertThatThrownBy(() -> readMapping(VALID_MAPPING.replace("mapping/1", "mapping/2")))
        .hasMessageContaining("another release");
  }
}
