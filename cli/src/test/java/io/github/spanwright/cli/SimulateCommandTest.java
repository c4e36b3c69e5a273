package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.simulation.SimulatedRun;
import io.github.spanwright.simulation.Simulation;
import io.github.spanwright.simulation.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateCommandTest {
  private static final String PROBLEM_JSON =
      """
      {"format": "spanwright-problem/1", "name": "tiny",
       "platform": {"sites": [{"id": "store"}, {"id": "east", "hosts": [{"count": 1}]}],
                    "links": [{"from": "store", "to": "east", "bandwidth": 10}]},
       "files": [{"id": "in", "bytes": 20}, {"id": "out", "bytes": 10, "deliverTo": "store"}],
       "tasks": [{"id": "=t", "work": 5, "inputs": ["in"], "outputs": ["out"]}]}
      """;

  @TempDir Path directory;

  private CommandResult runSimulateCommand(String scenarioJson, Object... extraArguments)
      throws IOException {
    Path problemFile = Files.writeString(directory.resolve("tiny.json"), PROBLEM_JSON);
    Path scenarioFile = Files.writeString(directory.resolve("scenario.json"), scenarioJson);
    return CommandResult.of(
        Stream.concat(
                Stream.of("simulate", problemFile, "--scenario", scenarioFile),
                Stream.of(extraArguments))
            .toArray());
  }

  @Test
  void printsSimulatedAndPlannedMetrics() throws IOException {
    CommandResult result =
        runSimulateCommand("{\"dispatcher\": {\"overhead\": 2}}", "-H", "min-min", "--json");
    assertThat(result.exitCode()).isZero();
    assertThat(result.stdout().replaceAll("\\s|\\.0\\b", ""))
        .contains(
            "\"makespan\":10,",
            "\"plannedMakespan\":8,",
            "\"bytesMoved\":30",
            "\"tasks\":1,",
            "\"failedJobs\":0,",
            "\"speedup\":0.5,",
            "\"utilization\":0.5,",
            "\"delayPerJob\":4,");
  }

  @Test
  void tracesEveryAttemptAndTransfer() throws IOException {
    Path csvTraceFile = directory.resolve("trace.csv");
    Path chromeTraceFile = directory.resolve("trace.json");
    runSimulateCommand(
        "{\"reboots\": [{\"at\": 3, \"lasting\": 1}]}",
        "--trace",
        csvTraceFile,
        "--trace",
        chromeTraceFile);
    assertThat(Files.readString(csvTraceFile))
        .isEqualTo(
            """
            kind,task,type,estimate,attempt,outcome,site,hosts,from,submitted,dispatched,start,end,inputs,outputs,bytes,reason
            job,'=t,,5,1,lost,east,0,,0,2,2,3,in,,,
            job,'=t,,5,2,succeeded,east,0,,3,4,4,9,in,out,,
            transfer,,,,,,east,,store,,,0,2,in,,20,
            transfer,,,,,,store,,east,,,9,10,out,,10,
            """);
    assertThat(Files.readString(chromeTraceFile).replace(" ", ""))
        .contains(
            "{\"ph\":\"X\",\"name\":\"=t\",\"pid\":2,\"tid\":3,\"cat\":\"lost\",\"ts\":2000000,\"dur\":1000000,",
            "{\"ph\":\"e\",\"name\":\"fromeast\",\"pid\":1,\"tid\":1,\"cat\":\"transfer\",\"id\":\"0x2\",\"ts\":10000000}");
  }

  @Test
  void reportsCauseOfStalledSimulation() throws IOException {
    CommandResult result = runSimulateCommand("{\"outages\": [{\"site\": \"east\", \"at\": 4}]}");
    assertThat(result.exitCode()).isOne();
    assertThat(result.stderr())
        .contains("file 'out' cannot be delivered, as site 'east' is permanently disconnected");
  }

  @Test
  void replaysStoredPlan() throws IOException {
    Path planFile = directory.resolve("plan.json");
    CommandResult.of(
        "schedule",
        Files.writeString(directory.resolve("tiny.json"), PROBLEM_JSON),
        "-H",
        "olb",
        "-o",
        planFile);
    assertThat(runSimulateCommand("{}", "--plan", planFile, "--csv").stdout())
        .contains("tiny,olb,8,8,");
  }

  @Test
  void rejectsInvalidOptionsAndWarnsOfUnusedHeuristic() throws IOException {
    assertThat(runSimulateCommand("{}", "--trace", directory.resolve("t.txt")).stderr())
        .contains("must end in .csv");
    assertThat(runSimulateCommand("{}", "--trace", directory.resolve("scenario.json")).stderr())
        .contains("also an input");
    assertThat(runSimulateCommand("{}", "-H", "mct,met").exitCode()).isEqualTo(2);
    assertThat(runSimulateCommand("{}", "-H", "mct", "--policy", "swift").stderr())
        .contains("-H has no effect");
  }

  @Test
  void localityReplayOnCyberShakeApproximatesPlannedMakespan() {
    SimulatedRun result =
        Simulation.of(Datasets.load("cybershake-10k"), Scenario.IDEAL)
            .run(Heuristics.named("locality"));
    assertThat(result.makespan())
        .isCloseTo(result.plannedMakespan().orElseThrow(), withinPercentage(3));
  }

  @Test
  void dispatchLimitedUtilizationEqualsRateTimesDurationPerHost() {
    List<String> rows =
        CommandResult.of("experiment", "clustering", "--csv").stdout().lines().toList();
    assertThat(rows.get(3)).startsWith("48,");
    assertThat(Double.parseDouble(rows.get(3).split(",", -1)[2]))
        .isCloseTo(0.32 * 48 * 6.2 / 400, withinPercentage(3));
  }
}
