package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the export command end to end: source, transformations, heuristic and exported plan. */
class ExportTest {
  private static final String PROBLEM_JSON =
      """
      {"format": "spanwright-problem/1", "name": "chain",
       "platform": {"sites": [{"id": "east", "hosts": [{"count": 2}]}]},
       "tasks": [{"id": "a", "work": 5}, {"id": "b", "work": 2, "after": ["a"]}]}
      """;

  @TempDir private Path directory;
  private Path problemFile;
  private Path planFile;
  private Path outputPath;

  @BeforeEach
  void writeProblem() throws IOException {
    problemFile = Files.writeString(directory.resolve("problem.json"), PROBLEM_JSON);
    planFile = directory.resolve("stored.json");
    outputPath = directory.resolve("out");
  }

  private static void assertSucceeds(Object... args) {
    CommandResult result = CommandResult.of(args);
    assertThat(result.stderr()).isEmpty();
    assertThat(result.exitCode()).isZero();
  }

  private void assertFails(int expectedExitCode, String expectedMessage, Object... args) {
    CommandResult result = CommandResult.of(args);
    assertThat(result.stderr()).contains(expectedMessage).hasLineCount(1);
    assertThat(result.exitCode()).isEqualTo(expectedExitCode);
    assertThat(outputPath).doesNotExist();
  }

  @Test
  void exportsOriginalTasksOfTransformedProblem() {
    assertSucceeds(
        "export",
        problemFile,
        "--transform",
        "fuse",
        "-H",
        "mct",
        "--to",
        "dagman",
        "-o",
        outputPath);
    assertThat(outputPath.resolve("plan.dag")).content().containsOnlyOnce("JOB ");
    assertThat(outputPath.resolve("jobs/0.sh"))
        .content()
        .containsSubsequence("sw_run a", "sw_run b");
  }

  @Test
  void exportsStoredScheduleOnlyForMatchingProblem() {
    assertSucceeds("schedule", problemFile, "--transform", "fuse", "-o", planFile);
    assertFails(
        1, "a+1", "export", problemFile, "--plan", planFile, "--to", "csv", "-o", outputPath);
    assertSucceeds(
        "export",
        problemFile,
        "--transform=fuse",
        "--plan",
        planFile,
        "--to",
        "csv",
        "-o",
        outputPath);
    assertThat(outputPath).hasContent("task,type,site,hosts,start,end\na+1,,east,0,0,7");
  }

  @Test
  void exportsMapping() {
    assertSucceeds(
        "export", problemFile, "-H", "ldp", "--to", "dagman[frames=2]", "-o", outputPath);
    assertThat(outputPath.resolve("plan.dag")).content().contains("JOB f1_t1_b");
    assertSucceeds("map", problemFile, "--transform", "fuse", "-H", "ldp", "-o", planFile);
    assertSucceeds(
        "export",
        problemFile,
        "--transform=fuse",
        "--plan",
        planFile,
        "--to=dagman",
        "-o",
        outputPath);
    assertThat(outputPath.resolve("plan.dag")).content().containsOnlyOnce("JOB ");
  }

  @Test
  void rejectsIncompatibleOptions() {
    assertFails(2, "needs a plan", "export", problemFile, "--to", "dagman", "-o", outputPath);
    assertFails(2, "holds no plan", "export", problemFile, "-H", "mct", "-o", outputPath);
    assertFails(
        2,
        "leave one out",
        "export",
        problemFile,
        "-H",
        "mct",
        "--plan",
        planFile,
        "-o",
        outputPath);
    assertFails(
        2,
        "did you mean 'ldp'",
        "export",
        problemFile,
        "-H",
        "ldpp",
        "--to",
        "csv",
        "-o",
        outputPath);
    assertFails(
        2, "would be lost", "export", problemFile, "-H", "mct", "--to", "dagman", "-o", directory);
    assertFails(2, "did you mean 'fuse'", "describe", problemFile, "--transform", "fuze");
    assertFails(2, "does not take --transform", "bench", problemFile, "--transform", "fuse");
  }
}
