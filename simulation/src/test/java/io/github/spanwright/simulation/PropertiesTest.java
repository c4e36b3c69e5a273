package io.github.spanwright.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.metrics.Metric;
import io.github.spanwright.core.metrics.Metrics;
import io.github.spanwright.core.metrics.Run;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.simulation.scenario.Scenario;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PropertiesTest {
  private static final int SEED_COUNT = Integer.getInteger("spanwright.seeds", 50);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "min-min",
        "xsufferage",
        "workqueue",
        "olb",
        "heft",
        "peft",
        "locality",
        "threshold"
      })
  void replayMatchesScheduleWithoutContentionOrErrors(String heuristic) {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
      Problem problem = new RandomGrids(seed).createProblem(false);
      Schedule plan = Heuristics.named(heuristic).schedule(problem);
      Run run = Simulation.of(problem, Scenario.IDEAL).replay(plan).run();
      assertThat(run.getMakespanMicros()).as("seed %d", seed).isEqualTo(plan.getMakespanMicros());
      for (int taskIndex = 0; taskIndex < problem.workflow().getTaskCount(); taskIndex++) {
        int jobIndex = run.findSuccessfulAttempt(taskIndex);
        assertThat(run.getAttempts().getStartMicros(jobIndex))
            .as("seed %d", seed)
            .isEqualTo(plan.getStartMicros(taskIndex));
        assertThat(run.getAttempts().getHostIndex(jobIndex, 0))
            .isEqualTo(plan.hosts().toArray(taskIndex)[0]);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "replay",
        "contingency[interval=20]",
        "contingency[interval=50,window=3,estimates=current]",
        "partitions",
        "partitions[size=4]",
        "workqueue",
        "workqueue[copies=3,order=random]",
        "swift[throttle=1]"
      })
  void preservesTasksAndCapacityLimitsUnderFaults(String policy) {
    int failedJobCount = 0;
    for (int seed = 0; seed < SEED_COUNT; seed++) {
      RandomGrids generator = new RandomGrids(seed);
      Problem problem = generator.createProblem(true);
      Scenario scenario = generator.createScenario(policy);
      Scheduler scheduler = Heuristics.named(seed % 2 == 0 ? "mct" : "heft");
      try {
        SimulatedRun result = Simulation.of(problem, scenario).withSeed(seed).run(scheduler);
        assertThat(result.stopReason()).isEmpty();
        assertThat(result.run().givenUp().values())
            .allMatch(reason -> reason.matches("it failed.*|the watchdog.*|it depends on.*"));
        new RunAuditor(result.run(), scenario).checkInvariants();
        failedJobCount += (int) Metrics.of(result.run()).get(Metric.FAILED_JOBS).orElseThrow();
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + e, e);
      }
    }
    assertThat(failedJobCount).isGreaterThan(SEED_COUNT);
  }

  @Test
  void runIsDeterministicForSeed() {
    RandomGrids generator = new RandomGrids(5);
    Simulation simulation =
        Simulation.of(generator.createProblem(true), generator.createScenario("swift"));
    List<Double> makespans =
        LongStream.of(1, 1, 2)
            .parallel()
            .mapToObj(seed -> simulation.withSeed(seed).run(Heuristics.named("mct")).makespan())
            .toList();
    assertThat(makespans.get(0)).isEqualTo(makespans.get(1)).isNotEqualTo(makespans.get(2));
  }
}
