package io.github.spanwright.benchmarks.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.benchmarks.sweep.TrialResult.Status;
import io.github.spanwright.benchmarks.sweep.TrialResult.TrialMetrics;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.datasets.Scenarios;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.simulation.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatedTrialTest {
  private static final String DATASET = "overlap[tasks=40]";

  @TempDir private Path tempDirectory;
  private final List<String> notices = new ArrayList<>();

  private List<TrialResult> runScenario(String scenario) throws IOException {
    String text =
        """
        {"format": "spanwright-sweep/1", "datasets": ["%s"], "heuristics": ["mct", "min-min"],
         "scenarios": ["%s"], "seeds": [7]}"""
            .formatted(DATASET, scenario);
    Sweep sweep = SweepFile.read(Files.writeString(tempDirectory.resolve("a.json"), text));
    return new SweepRun(tempDirectory.resolve("r"), 1, false, notices::add)
        .runTrials(sweep, Progress.SILENT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"noisy", "berman[interval=50]"})
  void trialMatchesSimulationWithSameSeed(String scenario) throws IOException {
    Problem problem = Datasets.load(DATASET, LoadOptions.defaults().withSeed(7));
    Simulation referenceSimulation = Simulation.of(problem, Scenarios.load(scenario)).withSeed(7);
    TrialMetrics metrics = runScenario(scenario).get(0).metrics();
    assertThat(metrics.makespan())
        .isEqualTo(referenceSimulation.run(Heuristics.named("mct")).makespan());
    assertThat(metrics.planningSeconds()).isPositive();
  }

  @Test
  void failsIncompleteRun() throws IOException {
    assertThat(runScenario("faulty[failure=0.95]"))
        .extracting(TrialResult::status)
        .containsOnly(Status.FAILED);
  }

  @Test
  void reportsChangedScenarioFileAndNonPlanningPolicy() throws IOException {
    String text = "{\"format\": \"spanwright-scenario/1\", \"policy\": \"%s\"}";
    Files.writeString(tempDirectory.resolve("s.json"), text.formatted("replay"));
    runScenario("s.json");
    Files.writeString(tempDirectory.resolve("s.json"), text.formatted("swift"));
    runScenario("s.json");
    assertThat(notices)
        .contains(
            "s.json has changed; saved trials to rerun: 2",
            "under s.json all heuristics tie, as its policy swift makes no plan");
  }
}
