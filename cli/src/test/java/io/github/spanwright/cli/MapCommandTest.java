package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.heuristics.streaming.Mappers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapCommandTest {
  private static final String DISCONNECTED_PROBLEM_JSON =
      """
      {"format": "spanwright-problem/1",
       "platform": {"sites": [{"id": "a", "hosts": [{"until": 3600}]}, {"id": "b", "hosts": [{}]}]},
       "files": [{"id": "frame", "bytes": 1}],
       "tasks": [{"id": "source", "work": 1, "sites": ["a"], "outputs": ["frame"]},
                 {"id": "sink", "work": 1, "sites": ["b"], "inputs": ["frame"]}]}
      """;

  @TempDir Path directory;

  @Test
  void writesValidMapping() throws IOException {
    Path mappingFile = directory.resolve("mapping.json");
    CommandResult mapResult = CommandResult.of("map", "scam", "-o", mappingFile);
    assertThat(mapResult.exitCode()).isZero();
    assertThat(mapResult.stdout())
        .contains("scam: 12 tasks on 12 hosts", "upper bound", "best", "host ");
    assertThat(CommandResult.of("validate", "scam", mappingFile).stdout())
        .endsWith("The mapping is valid.\n");

    Files.writeString(
        mappingFile,
        Files.readString(mappingFile).replace("\"frameRate\": 0.", "\"frameRate\": 1."));
    CommandResult invalidResult = CommandResult.of("validate", "scam", mappingFile);
    assertThat(invalidResult.exitCode()).isEqualTo(1);
    assertThat(invalidResult.stderr()).contains("the frame rate is 0.", "as stated");
  }

  @Test
  void ranksMappersAndWritesBestMapping() {
    Path mappingFile = directory.resolve("mapping.json");
    CommandResult result =
        CommandResult.of("map", "stream-03", "-H", "random,exact", "-o", mappingFile, "--csv");
    assertThat(result.stdout().lines())
        .satisfiesExactly(
            header -> assertThat(header).startsWith("dataset,seed,heuristic,frameRate,upperBound,"),
            firstRow -> assertThat(firstRow).startsWith("stream-03,1,exact,"),
            secondRow -> assertThat(secondRow).startsWith("stream-03,1,random,"));
    assertThat(mappingFile).content().contains("\"heuristic\": \"exact\"");
  }

  @Test
  void runsAllMappersExceptSlowExactSearch() {
    CommandResult result = CommandResult.of("map", "stream-04");
    assertThat(result.exitCode()).isZero();
    assertThat(result.stdout())
        .contains(Mappers.getRegistry().getNames())
        .contains("skipped: may take long");
    assertThat(CommandResult.of("list").stdout()).contains("mappers:", "greedy-astar", "stream-25");
  }

  @Test
  void reportsGeometricMeanOverSeeds() {
    double frameRateProduct = 1;
    for (int seed = 1; seed <= 2; seed++) {
      Problem problem = Datasets.load("stream-02", LoadOptions.defaults().withSeed(seed));
      frameRateProduct *= Mappers.named("ldp").map(problem).frameRate();
    }
    CommandResult result =
        CommandResult.of("map", "stream-01", "stream-02", "-H", "ldp", "--seeds", 2);
    assertThat(result.stdout())
        .containsPattern(
            "stream-02 +6, 10, 10, 86 .* " + ColumnUnit.NUMBER.format(Math.sqrt(frameRateProduct)))
        .containsPattern("times ldp .* 1\n");
  }

  @Test
  void reportsUnroutableEdgeWithoutWritingOutput() throws IOException {
    Path problemFile = Files.writeString(directory.resolve("cut.json"), DISCONNECTED_PROBLEM_JSON);
    Path mappingFile = directory.resolve("mapping.json");
    CommandResult result = CommandResult.of("map", problemFile, "-H", "ldp", "-o", mappingFile);
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stderr()).contains("the edge 'source' -> 'sink'").hasLineCount(1);
    assertThat(mappingFile).doesNotExist();
  }

  @Test
  void reportsEndOfHostAvailability() throws IOException {
    Path problemFile =
        Files.writeString(
            directory.resolve("p.json"), DISCONNECTED_PROBLEM_JSON.replace("[\"b\"]", "[\"a\"]"));
    assertThat(CommandResult.of("map", problemFile, "-H", "ldp").stdout())
        .contains("a host becomes unavailable at 60 min");
  }

  @Test
  void rejectsInvalidArguments() {
    Path mappingFile = directory.resolve("mapping.json");
    assertThat(CommandResult.of("map", "scam", "-H", "gredy").stderr())
        .contains("did you mean 'greedy'?");
    assertThat(CommandResult.of("map", "scam", "stream-01", "-o", mappingFile).exitCode())
        .isEqualTo(2);
    assertThat(CommandResult.of("map", "scam", "--seeds", 0).exitCode()).isEqualTo(2);
  }
}
