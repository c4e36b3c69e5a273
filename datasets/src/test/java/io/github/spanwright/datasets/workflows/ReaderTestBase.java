package io.github.spanwright.datasets.workflows;

import static io.github.spanwright.datasets.RejectionAssertions.assertRejected;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.datasets.LoadPurpose;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/**
 * Base class for reader tests: writes text to a temporary file, loads it and records the notices.
 */
abstract class ReaderTestBase {
  final List<String> notices = new ArrayList<>();

  @TempDir Path directory;

  Path writeFile(String name, String text) {
    try {
      return Files.writeString(directory.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Problem loadProblem(String text, LoadOptions options) {
    return Datasets.load(
        writeFile("input", text).toString(),
        options.withNotices(notice -> notices.add(notice.substring(notice.indexOf(": ") + 2))));
  }

  Workflow readWorkflow(String text) {
    return loadProblem(text, LoadOptions.defaults().withPurpose(LoadPurpose.CONVERT)).workflow();
  }

  void assertReadRejected(String text, String... expectedFragments) {
    assertRejected(() -> readWorkflow(text), expectedFragments);
  }

  static List<String> getParentIds(Workflow workflow, String taskId) {
    return workflow.task(taskId).parents().stream().map(Task::id).toList();
  }

  static List<String> formatInputs(Workflow workflow, String taskId) {
    return workflow.task(taskId).inputs().stream()
        .map(file -> file.id() + ":" + file.bytes())
        .toList();
  }
}
