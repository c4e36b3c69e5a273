package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkflowCommandsTest {
  @TempDir private Path directory;

  private Path saveExample(String searchText) throws IOException {
    return ManualPage.readByName("workflows")
        .saveCodeBlock(searchText, directory.resolve(searchText));
  }

  @Test
  void manualGraphAndTableHaveEqualCriticalPath() throws IOException {
    for (Path workflowFile : List.of(saveExample("digraph"), saveExample("id,runtime"))) {
      assertThat(CommandResult.of("describe", workflowFile, "--json").stdout())
          .containsPattern("\"criticalPath\": ?18\\b");
    }
  }

  @Test
  void onlySchedulingRequiresRuntimes() throws IOException {
    Path workflowFile =
        Files.writeString(directory.resolve("untimed"), "id,type,parents\na,align,\nb,other,a\n");
    CommandResult describeResult = CommandResult.of("describe", workflowFile);
    assertThat(describeResult.exitCode()).isZero();
    assertThat(describeResult.stderr()).contains("without a run time", "small-grid");
    assertThat(
            CommandResult.of("export", workflowFile, "--to", "dot", "-o", directory.resolve("out"))
                .exitCode())
        .isZero();
    CommandResult rejectedResult = CommandResult.of("compare", workflowFile);
    assertThat(rejectedResult.exitCode()).isEqualTo(2);
    assertThat(rejectedResult.stderr()).contains("--runtimes", "--default-runtime").hasLineCount(1);
    CommandResult resultWithRuntimes =
        CommandResult.of(
            "compare",
            workflowFile,
            "-H",
            "mct",
            "--json",
            "--platform",
            "identical:2",
            "--runtimes",
            saveExample("type,runtime"),
            "--default-runtime",
            5);
    assertThat(resultWithRuntimes.stdout()).containsPattern("\"makespan\": ?345\\b");
  }
}
