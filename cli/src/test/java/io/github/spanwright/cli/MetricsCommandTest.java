package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsCommandTest {
  private static final String TRACE_JSON =
      """
      {"schemaVersion": "1.5", "workflow": {
       "specification": {"tasks": [{"name": "x", "id": "a"}, {"name": "x", "id": "b", "parents": ["a"]}]},
       "execution": {"makespanInSeconds": 40, "executedAt": "20240101T000000+0000",
        "machines": [{"nodeName": "m", "cpu": {"coreCount": 4}}],
        "tasks": [
         {"id": "a", "runtimeInSeconds": 10, "coreCount": 2, "readBytes": 70, "writtenBytes": 10,
          "executedAt": "2024-01-01T01:00:02+01:00", "machines": ["m"]},
         {"id": "b", "runtimeInSeconds": 20, "readBytes": 30, "writtenBytes": 10,
          "executedAt": "2024-01-01T00:00:18.0Z"}]}}}
      """;

  @TempDir private Path directory;

  private Path writeFile(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  @Test
  void reportsNullForMetricsMissingFromTrace() throws IOException {
    assertThat(CommandResult.of("metrics", writeFile("t.json", TRACE_JSON), "--json").stdout())
        .contains("\"speedup\": 1,", "\"utilization\": 0.25,", "\"delayPerJob\": 4,")
        .contains("\"ioBytesPerSecond\": 3,", "\"flop\": null", "\"failedJobs\": null")
        .contains("\"queuingDelay\": null", "\"bytesMoved\": null");
    String minimalTrace = TRACE_JSON.replace("executedAt", "x").replace("\"coreCount\": 4", "");
    assertThat(CommandResult.of("metrics", writeFile("u.json", minimalTrace), "--json").stdout())
        .contains("\"speedup\": 1,", "\"utilization\": null", "\"delayPerJob\": null");
  }

  @Test
  void readsLegacySchemaSizesAsKilobytes() throws IOException {
    String legacyTrace =
        """
        {"schemaVersion": "1.2", "workflow": {"makespan": 5, "jobs": [
          {"name": "a", "runtime": 2, "bytesRead": 3, "bytesWritten": 1, "machine": "m"}]}}
        """;
    assertThat(CommandResult.of("metrics", writeFile("old.json", legacyTrace), "--json").stdout())
        .contains("\"ioBytes\": 4000,");
  }

  @Test
  void preservesCountsAndWorkflowsAcrossTransformationAndSerialization() throws IOException {
    Path taskTable =
        writeFile(
            "t.csv", "id,runtime,type,workflow,flop\na,1,x,one,5\nb,1,x,one,6\nc,1,x,two,7\n");
    Path problemFile = directory.resolve("p.json");
    assertThat(
            CommandResult.of(
                    "export", taskTable, "--transform", "cluster[size=9]", "-o", problemFile)
                .stderr())
        .doesNotContain("not read");
    assertThat(
            CommandResult.of("metrics", problemFile, "-H", "mct", "--by", "workflow", "--json")
                .stdout())
        .containsSubsequence(
            "\"one\"", "\"tasks\": 2,", "\"jobs\": 1,", "\"flop\": 11,", "\"two\"", "\"flop\": 7,");
  }

  @Test
  void storedPlanMetricsEqualHeuristicMetrics() {
    Path planFile = directory.resolve("plan.json");
    CommandResult.of("schedule", "mcell", "-H", "mct", "-o", planFile);
    assertThat(CommandResult.of("metrics", "mcell", "--plan", planFile, "--by", "time"))
        .isEqualTo(CommandResult.of("metrics", "mcell", "-H", "mct", "--by", "time"))
        .satisfies(result -> assertThat(result.stdout()).hasLineCount(21).contains("1,600"));
  }

  @Test
  void requiresPlanForNonTraceSource() {
    CommandResult result = CommandResult.of("metrics", "mcell");
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stderr()).contains("-H or --plan").hasLineCount(1);
  }

  @Test
  void capacityReportsCpuCountSupportedByBandwidth() throws IOException {
    Path jobFile = writeFile("job.csv", "id,runtime,inputs\njob,175.12,variation:4.09MB\n");
    assertThat(CommandResult.of("capacity", jobFile, "--bandwidth", "5.06MB/s", "--json").stdout())
        .contains("\"plan\": \"broadcast\"", "\"cpusFed\": 216,");
    assertThat(CommandResult.of("capacity", jobFile, "--cpus", 0).exitCode()).isEqualTo(2);
    assertThat(CommandResult.of("capacity", jobFile, "--sites", 0).exitCode()).isEqualTo(2);
  }
}
