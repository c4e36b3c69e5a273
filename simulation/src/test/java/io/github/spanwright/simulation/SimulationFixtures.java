package io.github.spanwright.simulation;

import io.github.spanwright.core.metrics.Metric;
import io.github.spanwright.core.metrics.Metrics;
import io.github.spanwright.core.metrics.Outcome;
import io.github.spanwright.core.metrics.Run;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.simulation.scenario.Scenario;
import io.github.spanwright.simulation.scenario.ScenarioBuilder;
import io.github.spanwright.simulation.scenario.Trace;
import java.util.List;
import java.util.stream.IntStream;

/** Creates small problems whose expected results can be computed manually. */
final class SimulationFixtures {
  private SimulationFixtures() {}

  /**
   * Creates sites a, b, ... with {@code hostCounts} hosts, each linked to the home site at 1 MB/s.
   */
  static Platform createPlatform(int... hostCounts) {
    PlatformBuilder platform = Platform.builder().site("home");
    for (int i = 0; i < hostCounts.length; i++) {
      String siteId = Character.toString('a' + i);
      platform.site(siteId, Pool.of(hostCounts[i], 1)).link("home", siteId, 1e6);
    }
    return platform.build();
  }

  static Problem createBagOfTasks(int taskCount, double workSeconds, int... hostCounts) {
    WorkflowBuilder workflow = Workflow.builder("bag");
    IntStream.range(0, taskCount)
        .forEach(taskIndex -> workflow.task("t" + taskIndex).work(workSeconds));
    return Problem.of(workflow.build(), createPlatform(hostCounts));
  }

  /** Creates {@code taskCount} tasks of 10 s, each of which reads a separate 10 MB file. */
  static Problem createTasksWithInputs(int taskCount, int... hostCounts) {
    WorkflowBuilder workflow = Workflow.builder("readers");
    for (int taskIndex = 0; taskIndex < taskCount; taskIndex++) {
      workflow.task("t" + taskIndex).work(10).reads(workflow.file("f" + taskIndex, 10_000_000));
    }
    return Problem.of(workflow.build(), createPlatform(hostCounts));
  }

  static ScenarioBuilder createScenario(String policy) {
    return Scenario.builder("test").policy(policy);
  }

  static Trace createStepTrace(double startSeconds, double factor) {
    return Trace.of(new Trace.Step(startSeconds, factor));
  }

  static SimulatedRun runSimulation(Problem problem, ScenarioBuilder scenario) {
    return Simulation.of(problem, scenario.build()).run(Heuristics.named("mct"));
  }

  static double getMetric(SimulatedRun result, Metric metric) {
    return Metrics.of(result.run()).get(metric).orElseThrow();
  }

  static List<Outcome> getOutcomes(SimulatedRun result) {
    Run run = result.run();
    return IntStream.range(0, run.getAttempts().size())
        .mapToObj(run.getAttempts()::getOutcome)
        .toList();
  }
}
