package io.github.spanwright.benchmarks.experiment;

import io.github.spanwright.benchmarks.compare.Monitor;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.core.naming.Registry;
import io.github.spanwright.core.naming.Variant;
import java.util.List;
import java.util.function.Function;

/** The experiments by name. Each reported value is a mean over the experiment's seeds. */
public final class Experiments {
  /** Runs one experiment. */
  @FunctionalInterface
  public interface Experiment {
    Table<?> run(long firstSeed, Monitor monitor);
  }

  private static final Registry<Experiment> REGISTRY =
      new Registry<>(
          "experiment",
          List.of(
              createEntry(
                  "sharing",
                  "XSufferage's advantage by shared file size",
                  1,
                  BermanExperiments::runSharingExperiment),
              createEntry(
                  "estimates",
                  "makespan by estimate error and event interval",
                  5,
                  BermanExperiments::runEstimateErrorExperiment),
              createEntry(
                  "pilots",
                  "pilots against direct submission, for five-minute jobs",
                  1,
                  GridExperiments::runPilotExperiment),
              createEntry(
                  "clustering",
                  "utilization by tasks per job, with a slow dispatcher",
                  3,
                  GridExperiments::runClusteringExperiment),
              createEntry(
                  "job-length",
                  "zeolite as one job of 10 h against five of 2 h",
                  3,
                  GridExperiments::runJobLengthExperiment),
              createEntry(
                  "feedback",
                  "Swift's site scores against locality, on CyberShake",
                  3,
                  GridExperiments::runFeedbackExperiment),
              createEntry(
                  "adrm",
                  "AdRM against size over probe bandwidth",
                  30,
                  AdrmExperiment::runExperiment),
              createEntry(
                  "drift", "forecasts against nominal speeds", 30, DriftExperiment::runExperiment),
              createEntry(
                  "caution",
                  "the spread of makespans by caution",
                  30,
                  MakespanVarianceExperiment::runExperiment)));

  private Experiments() {}

  public static Registry<Experiment> getRegistry() {
    return REGISTRY;
  }

  /** Returns the experiment with this name. An unknown name is rejected with a suggestion. */
  public static Experiment named(String name) {
    return REGISTRY.resolveFactory(Variant.parse(name));
  }

  private static Registry.Entry<Experiment> createEntry(
      String name, String summary, int seedCount, Function<ExperimentRunner, Table<?>> experiment) {
    return new Registry.Entry<>(
        name,
        List.of(),
        summary,
        (seed, monitor) -> experiment.apply(new ExperimentRunner(seed, seedCount, monitor)));
  }
}
