package io.github.spanwright.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.simulation.policy.Policies;
import io.github.spanwright.simulation.scenario.Scenario;
import io.github.spanwright.simulation.scenario.ScenarioBuilder;
import io.github.spanwright.simulation.scenario.Trace;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class ForecastingTest {
  private static final Offset<Double> TOLERANCE = Offset.offset(1e-4);

  /** Returns the platforms passed to the scheduler, in call order. */
  private static List<Platform> capturePlatforms(String options, ScenarioBuilder scenario) {
    WorkflowBuilder workflow = Workflow.builder("bag");
    for (int taskIndex = 0; taskIndex < 200; taskIndex++) {
      workflow.task("t" + taskIndex).work(10).reads(workflow.file("in" + taskIndex, 10));
    }
    Platform platform =
        Platform.builder()
            .site("store")
            .site("east", Pool.of(1, 2))
            .link("store", "east", 100)
            .build();
    List<Platform> platforms = new ArrayList<>();
    Scheduler spy =
        new Scheduler() {
          @Override
          public String name() {
            return "spy";
          }

          @Override
          public Schedule schedule(Problem problem, Progress progress) {
            platforms.add(problem.platform());
            return Heuristics.named("mct").schedule(problem);
          }
        };
    String policy = "contingency[interval=101,estimates=forecast" + options + "]";
    Simulation.of(Problem.of(workflow.build(), platform), scenario.policy(policy).build()).run(spy);
    return platforms;
  }

  private static Platform getLastPlatform(List<Platform> platforms) {
    return platforms.get(platforms.size() - 1);
  }

  @Test
  void estimatesSpeedsFromJobsAndBandwidthsFromSensors() {
    List<Platform> platforms =
        capturePlatforms(
            "",
            Scenario.builder("loaded")
                .speed("east", Trace.of(new Trace.Step(0, 0.25)))
                .bandwidth("store", "east", Trace.of(new Trace.Step(0, 0.5))));
    // Index 0 is the schedule of the full problem, and index 1 is the scheduling event at time 0.
    assertThat(platforms.get(1).pool(0).speed()).isEqualTo(2);
    assertThat(platforms.get(1).links().get(0).bandwidth()).isEqualTo(50);
    assertThat(getLastPlatform(platforms).pool(0).speed()).isCloseTo(0.5, TOLERANCE);
    assertThat(getLastPlatform(platforms).links().get(0).bandwidth()).isCloseTo(50, TOLERANCE);
  }

  @Test
  void cautionReducesOnlyVaryingRates() {
    Trace periodicTrace = new Trace(List.of(new Trace.Step(0, 1), new Trace.Step(170, 0.4)), 340);
    double baselineSpeed =
        getLastPlatform(capturePlatforms("", Scenario.builder("s").speed("east", periodicTrace)))
            .pool(0)
            .speed();
    Platform cautiousPlatform =
        getLastPlatform(
            capturePlatforms(",caution=2", Scenario.builder("s").speed("east", periodicTrace)));
    assertThat(cautiousPlatform.pool(0).speed()).isLessThan(0.8 * baselineSpeed);
    assertThat(cautiousPlatform.links().get(0).bandwidth()).isEqualTo(100);
  }

  @Test
  void rejectsCautionWithoutForecastEstimates() {
    assertThatThrownBy(() -> Policies.named("contingency[caution=1]"))
        .hasMessageContaining("estimates=forecast");
  }
}
