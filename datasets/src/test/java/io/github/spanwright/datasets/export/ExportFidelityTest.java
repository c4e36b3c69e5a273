package io.github.spanwright.datasets.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.chart.GanttChart;
import io.github.spanwright.core.model.Command;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.StandardStream;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.datasets.format.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class ExportFidelityTest {
  private static final String CATALOG_WORKFLOW =
      """
      pegasus: "5.0"
      name: w
      transformationCatalog:
        transformations:
          - name: sim
            sites:
              - {name: p0, pfn: /p0/sim, type: installed, profiles: {env: {MODE: slow}}}
              - {name: p1, pfn: /p1/sim, type: installed, profiles: {env: {MODE: fast}}}
      jobs:
        - {type: job, id: a, name: sim, stdout: a.log, arguments: ['\\${LITERAL}'], metadata: {runtime: 5}, profiles: {env: {MODE: own, N: 1}}}
      """;

  @TempDir private Path directory;

  private Problem loadText(String text) throws IOException {
    return Datasets.load(
        Files.writeString(directory.resolve("source"), text).toString(),
        LoadOptions.defaults().withPlatform("identical:2"));
  }

  private int runShell(String script) throws IOException, InterruptedException {
    return new ProcessBuilder("sh", "-c", script).directory(directory.toFile()).start().waitFor();
  }

  @ParameterizedTest
  @ValueSource(strings = {"problem", "pegasus"})
  void roundTripPreservesSiteCommands(String format) throws IOException {
    Path copy = directory.resolve("copy");
    Exports.named(format).write(loadText(CATALOG_WORKFLOW), copy);
    Command command = loadText(Files.readString(copy)).workflow().task("a").command().orElseThrow();

    assertThat(command.resolveForSite("p1").toShell())
        .isEqualTo("(exec env MODE=fast N=1 /p1/sim '${LITERAL}' >a.log)");
  }

  @Test
  void workflowProfilesAndReplicasAreExported() throws IOException {
    String source =
        CATALOG_WORKFLOW.replace("stdout: a.log", "stdin: in")
            + """
        profiles: {env: {SHARED: w, N: 0}}
        siteCatalog: {sites: [{name: p1, profiles: {env: {N: 2, MODE: site}}}]}
        replicaCatalog: {replicas: [{lfn: in, pfns: [{site: local, pfn: /data/in}]}]}
        """;
    Path copy = directory.resolve("copy");
    Exports.named("pegasus").write(loadText(source), copy);
    Workflow workflow = loadText(Files.readString(copy)).workflow();

    assertThat(workflow.task("a").command().orElseThrow().resolveForSite("p1").environment())
        .isEqualTo(Map.of("MODE", "fast", "N", "2", "SHARED", "w"));
    assertThat(workflow.file("in").getLocations()).isEqualTo(Map.of("local", "/data/in"));
  }

  @Test
  void unsetPegasusVariableIsRejected() {
    assertThatThrownBy(
            () -> loadText(CATALOG_WORKFLOW.replace("/p0/sim", "\"${SPANWRIGHT_UNSET}/sim\"")))
        .hasMessageContaining("line 7")
        .hasMessageContaining("SPANWRIGHT_UNSET");
  }

  @Test
  void shellTextAppliesEnvironmentAndRedirections() throws Exception {
    Files.writeString(directory.resolve("in put"), "text\n");
    Map<StandardStream, String> redirections =
        Map.of(
            StandardStream.STDIN,
            "in put",
            StandardStream.STDOUT,
            "log",
            StandardStream.STDERR,
            "log");
    Command command =
        new Command(
            "sh",
            List.of("-c", "cat; echo \"$MODE\" >&2"),
            Map.of("MODE", "a 'b'"),
            redirections,
            false,
            "",
            Map.of());

    assertThat(runShell(command.toShell())).isZero();
    assertThat(directory.resolve("log")).hasContent("text\na 'b'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"program\": \"echo\", \"arguments\": [\"echo\", \"x\", \">\", \"out\"]",
        "\"program\": \"echo\", \"arguments\": [\"x\", \">\", \"out\"]",
        "\"program\": \"echo x |\\n cat > out\", \"arguments\": []"
      })
  void traceCommandsRunAsRecorded(String command) throws Exception {
    Problem problem =
        loadText(
            "{\"schemaVersion\": \"1.4\", \"workflow\": {\"tasks\": [{\"name\": \"a\", \"runtime\": 1, \"command\": {"
                + command
                + "}}]}}");

    assertThat(runShell(problem.workflow().task("a").command().orElseThrow().toShell())).isZero();
    assertThat(directory.resolve("out")).hasContent("x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pegasus|id,runtime,release;a,1,60|release time",
        "wfformat|id,runtime,release;a,1,60|release time",
        "pegasus|id,runtime,inputs,outputs;a,1,f,f|inout"
      })
  void inexpressibleTasksAreRejected(String format, String table, String expectedCause)
      throws IOException {
    Problem problem = loadText(table.replace(';', '\n'));
    assertThatThrownBy(() -> Exports.named(format).write(problem, directory.resolve("copy")))
        .hasMessageContaining(expectedCause);
  }

  private String exportDag(int secondCoreCount, double secondRelease) throws IOException {
    WorkflowBuilder workflow = Workflow.builder("w");
    workflow.task("a").work(10).cores(4);
    workflow.task("b").work(10).cores(secondCoreCount).release(secondRelease);
    Problem problem =
        Problem.of(workflow.build(), Platform.builder().site("lab", Pool.of(4, 1)).build());
    GanttChart chart = new GanttChart(problem, Progress.SILENT);
    chart.commitAtSite(0, 0);
    chart.commitAtSite(1, 0);
    Exports.named("dagman").write(RunnablePlan.of(chart.finish("test")), directory.resolve("plan"));
    return Files.readString(directory.resolve("plan/plan.dag"));
  }

  @Test
  void throttleCountsCores() throws IOException {
    assertThat(exportDag(4, 0)).contains("MAXJOBS site-0 1\n").doesNotContain("PARENT");
    assertThat(exportDag(1, 0)).contains("MAXJOBS site-0 4\n", "PARENT t0_a CHILD t1_b\n");
  }

  @Test
  void releaseScriptDefersUntilReleaseTime() throws Exception {
    assertThat(exportDag(4, 3599.5)).contains("PRE t1_b release.sh 3600\n");
    assertThat(runShell("cd plan && ./release.sh start")).isZero();
    assertThat(runShell("cd plan && ./release.sh 3600")).isEqualTo(75);
    assertThat(runShell("cd plan && echo 1 >logs/start-time && ./release.sh 3600")).isZero();
    assertThat(runShell("cd plan && ./release.sh start && ./release.sh 3600")).isEqualTo(75);
  }

  @Test
  void nextOutputRemovesStaleTemporaryFiles() throws IOException {
    Path abandoned =
        Files.createDirectories(directory.resolve(".spanwright-killed-1.tmp/jobs")).getParent();
    Path lockFile = Files.createFile(directory.resolve(".spanwright-killed-1.tmp.lock"));
    Path userFile = Files.createFile(directory.resolve(".spanwright-notes.tmp"));
    OutputFile.write(directory.resolve("result"), out -> out.write("text"));

    assertThat(abandoned).doesNotExist();
    assertThat(lockFile).doesNotExist();
    assertThat(userFile).exists();
  }
}
