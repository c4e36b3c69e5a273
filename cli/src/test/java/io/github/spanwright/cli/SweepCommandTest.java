package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class SweepCommandTest {
  @TempDir private Path directory;

  private Path writeSweepFile(String jsonMembers) throws IOException {
    String text = "{'format': 'spanwright-sweep/1', " + jsonMembers + "}";
    return Files.writeString(directory.resolve("a.json"), text.replace('\'', '"'));
  }

  private Process startSweepProcess(Path sweepFile) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx16m",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "sweep",
            sweepFile.toString())
        .redirectErrorStream(true)
        .redirectOutput(directory.resolve("log").toFile())
        .start();
  }

  private List<String> readResultsWithoutTimings(String name) throws IOException {
    Path file = directory.resolve(name);
    List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
    return lines.stream()
        .map(line -> line.replaceAll(",\"(planningS|s)econds\":[^,}]+", ""))
        .sorted()
        .toList();
  }

  @Test
  void resumedSweepEqualsUninterruptedSweep() throws Exception {
    Path sweepFile =
        writeSweepFile(
            """
            'datasets': [{'source': 'cybershake-10k', 'scale': 0.05}, 'overlap[tasks=200]'],
            'heuristics': ['min-min', 'mct', 'workqueue'], 'seeds': 20""");
    Process process = startSweepProcess(sweepFile);
    try {
      while (process.isAlive() && readResultsWithoutTimings("a.results.jsonl").size() < 60) {
        Thread.sleep(5);
      }
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertThat(readResultsWithoutTimings("a.results.jsonl")).hasSizeBetween(60, 120);

    CommandResult resumedResult = CommandResult.of("sweep", sweepFile, "--table", "tests");
    CommandResult uninterruptedResult =
        CommandResult.of(
            "sweep", sweepFile, "--table", "tests", "--threads", 1, "-o", directory.resolve("b"));
    assertThat(resumedResult.exitCode()).isZero();
    assertThat(resumedResult.stdout())
        .contains("workqueue")
        .isEqualTo(uninterruptedResult.stdout());
    assertThat(readResultsWithoutTimings("a.results.jsonl"))
        .hasSize(121)
        .isEqualTo(readResultsWithoutTimings("b"));
  }

  @Test
  void isolatesFailedAndOutOfMemoryTrials() throws Exception {
    Files.writeString(directory.resolve("broken.json"), "{\"tasks\": [");
    Path sweepFile =
        writeSweepFile(
            """
            'datasets': ['overlap[tasks=50]', 'cybershake-lgu-dag', 'broken.json', 'etc-i-hihi'],
            'heuristics': ['mct'], 'seeds': 2""");
    assertThat(startSweepProcess(sweepFile).waitFor()).isEqualTo(1);
    CommandResult result = CommandResult.of("sweep", sweepFile, "--table", "cells", "--csv");
    assertThat(result.stderr()).contains("trials to run: 0 of 8", "4 of 8 runs failed");
    assertThat(result.stdout().lines().skip(1).map(line -> line.split(",")[10]))
        .containsExactly(
            "ok", "ok", "out-of-memory", "out-of-memory", "failed", "failed", "ok", "ok");
    assertThat(result.stdout())
        .contains("broken.json: line 1")
        .doesNotContain(directory.toString());
  }

  @Test
  void trialMatchesCompareWithSameSeed() throws IOException {
    Path sweepFile =
        writeSweepFile(
            """
            'datasets': ['overlap[tasks=50]'], 'platforms': ['osg-20'],
            'heuristics': ['workqueue'], 'seeds': [9]""");
    String compareOutput =
        CommandResult.of(
                "compare",
                "overlap[tasks=50]",
                "--platform=osg-20",
                "-H=workqueue",
                "--seed=9",
                "--json")
            .stdout();
    assertThat(CommandResult.of("sweep", sweepFile, "--table", "cells", "--json").stdout().lines())
        .containsAll(
            compareOutput.lines().filter(line -> line.matches(".*(makespan|Moved).*")).toList());
  }

  @Test
  void rejectsSweepFileAsResultsFile() throws IOException {
    Path sweepFile = writeSweepFile("'datasets': ['mcell'], 'heuristics': ['mct']");
    assertThat(CommandResult.of("sweep", sweepFile, "-o", sweepFile).exitCode()).isEqualTo(2);
    assertThat(CommandResult.of("sweep", sweepFile, "--table", "rankng").stderr())
        .contains("'ranking'?");
    assertThat(directory).isDirectoryNotContaining("glob:**.jsonl");
  }
}
