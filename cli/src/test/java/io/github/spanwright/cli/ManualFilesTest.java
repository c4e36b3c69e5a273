package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.entry;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.format.ProblemFile;
import io.github.spanwright.datasets.format.ScheduleFile;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks that the file readers accept the examples in the manual. */
class ManualFilesTest {
  @TempDir Path directory;

  private Path saveExample(String searchText) throws IOException {
    return ManualPage.readByName("formats").saveCodeBlock(searchText, directory.resolve("example"));
  }

  @Test
  void exampleScheduleIsValidForExampleProblem() throws IOException {
    Problem problem = ProblemFile.read(saveExample("spanwright-problem"));
    Schedule schedule = ScheduleFile.read(saveExample("spanwright-schedule"), problem);
    assertThatCode(() -> ScheduleValidator.validate(schedule)).doesNotThrowAnyException();
  }

  @Test
  void exampleTableLoadsAsRuntimeMatrix() throws IOException {
    Workflow workflow = Datasets.load(saveExample("task,fast").toString()).workflow();
    assertThat(workflow.task("align").times())
        .containsExactly(entry("fast", 12.5), entry("slow", 40.0));
  }
}
