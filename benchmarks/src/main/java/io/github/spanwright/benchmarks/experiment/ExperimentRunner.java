package io.github.spanwright.benchmarks.experiment;

import io.github.spanwright.benchmarks.compare.Monitor;
import io.github.spanwright.core.metrics.Metric;
import io.github.spanwright.core.metrics.Metrics;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.SchedulingException;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.simulation.SimulatedRun;
import io.github.spanwright.simulation.Simulation;
import io.github.spanwright.simulation.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Runs the simulations of an experiment, each with the same {@code seedCount} seeds. */
record ExperimentRunner(long firstSeed, int seedCount, Monitor monitor) {
  /** The metrics of the runs of one configuration, one per seed. */
  record Sample(List<Metrics> runs) {
    double computeMean(Metric metric) {
      return runs.stream()
          .mapToDouble(runMetrics -> runMetrics.get(metric).orElse(Double.NaN))
          .average()
          .orElseThrow();
    }

    DoubleStream computeMeans(Metric... metrics) {
      return Stream.of(metrics).mapToDouble(this::computeMean);
    }
  }

  /** Returns a problem of identical independent tasks without files. */
  static Problem createBagOfTasks(int taskCount, double taskSeconds, Platform platform) {
    WorkflowBuilder workflow = Workflow.builder(taskCount + " tasks");
    for (int taskIndex = 0; taskIndex < taskCount; taskIndex++) {
      workflow.task("t" + taskIndex).work(taskSeconds);
    }
    return Problem.of(workflow.build(), platform);
  }

  Problem loadProblem(String dataset, double scale) {
    monitor.beginStep("loading " + dataset);
    return Datasets.load(dataset, LoadOptions.defaults().withSeed(firstSeed).withScale(scale));
  }

  /** Runs a scenario whose policy does not use a scheduler. */
  Sample runSimulations(Problem problem, Scenario scenario) {
    return runSimulations(problem, scenario, "locality");
  }

  Sample runSimulations(Problem problem, Scenario scenario, String heuristic) {
    List<Metrics> runs = new ArrayList<>();
    for (int offset = 0; offset < seedCount; offset++) {
      long seed = firstSeed + offset;
      Progress progress = monitor.beginStep(scenario.policy() + " on " + problem.name());
      SimulatedRun result =
          new Simulation(problem, scenario, seed, progress).run(Heuristics.named(heuristic, seed));
      if (result.stopReason().isPresent()) {
        throw new SchedulingException("a run stopped: " + result.stopReason().get());
      }
      runs.add(Metrics.of(result.run()));
    }
    return new Sample(runs);
  }
}
