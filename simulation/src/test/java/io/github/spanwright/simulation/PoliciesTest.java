package io.github.spanwright.simulation;

import static io.github.spanwright.simulation.SimulationFixtures.createBagOfTasks;
import static io.github.spanwright.simulation.SimulationFixtures.createScenario;
import static io.github.spanwright.simulation.SimulationFixtures.createStepTrace;
import static io.github.spanwright.simulation.SimulationFixtures.createTasksWithInputs;
import static io.github.spanwright.simulation.SimulationFixtures.getMetric;
import static io.github.spanwright.simulation.SimulationFixtures.getOutcomes;
import static io.github.spanwright.simulation.SimulationFixtures.runSimulation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.metrics.JobAttemptTable;
import io.github.spanwright.core.metrics.Metric;
import io.github.spanwright.core.metrics.Outcome;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleBuilder;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.simulation.grid.ActiveTransfer;
import io.github.spanwright.simulation.grid.Job;
import io.github.spanwright.simulation.policy.Estimator;
import io.github.spanwright.simulation.policy.Policies;
import io.github.spanwright.simulation.scenario.Downtime;
import io.github.spanwright.simulation.scenario.Drift;
import io.github.spanwright.simulation.scenario.Pilots;
import io.github.spanwright.simulation.scenario.Scenario;
import io.github.spanwright.simulation.scenario.ScenarioBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoliciesTest {
  @Test
  void replayKeepsAssignmentsWhenSiteSlowsDown() {
    SimulatedRun result =
        runSimulation(
            createBagOfTasks(20, 10, 1, 1),
            createScenario("replay").speed("b", createStepTrace(0, 0.25)));
    assertThat(result.plannedMakespan()).hasValue(100);
    assertThat(result.makespan()).isEqualTo(400);
  }

  @Test
  void replayFinishesEarlierOnFasterHosts() {
    assertThat(
            runSimulation(
                    createBagOfTasks(4, 10, 1),
                    createScenario("replay").speed("a", createStepTrace(0, 2)))
                .makespan())
        .isEqualTo(20);
  }

  @Test
  void replaySerializesTransfersAndPreservesInsertedIdleTime() {
    assertThat(runSimulation(createTasksWithInputs(3, 1), createScenario("replay")).makespan())
        .isEqualTo(40);
    Problem problem = createBagOfTasks(1, 10, 1);
    Schedule delayedSchedule =
        new ScheduleBuilder(problem).addTask(0, 5_000_000, 15_000_000, 0).build("late", 15_000_000);
    assertThat(Simulation.of(problem, Scenario.IDEAL).replay(delayedSchedule).makespan())
        .isEqualTo(15);
  }

  @Test
  void contingencyReassignsUnstartedTasksFromSlowSite() {
    ScenarioBuilder slowSiteScenario =
        createScenario("contingency[interval=10]").speed("b", createStepTrace(0, 0.25));
    assertThat(runSimulation(createBagOfTasks(20, 10, 1, 1), slowSiteScenario).makespan())
        .isBetween(160.0, 200.0);
    slowSiteScenario.policy("contingency[interval=1000,estimates=current]");
    assertThat(runSimulation(createBagOfTasks(20, 10, 1, 1), slowSiteScenario).makespan())
        .isEqualTo(160);
  }

  @Test
  void replanningPassesOriginalTasksToCostModel() {
    Problem problem =
        createBagOfTasks(4, 1, 1, 1)
            .withCostModel(
                (task, work, site, pool) ->
                    site.id().equals(task.index() < 3 ? "a" : "b") ? 10 : 99);
    assertThat(runSimulation(problem, createScenario("partitions[size=1]")).makespan())
        .isEqualTo(40);
  }

  @Test
  void refillsExhaustedWindowImmediately() {
    assertThat(
            runSimulation(createBagOfTasks(20, 10, 2), createScenario("contingency[window=3]"))
                .makespan())
        .isEqualTo(100);
  }

  @Test
  void estimatorReceivesCompletionsAndSuppliesSpeeds() {
    List<String> events = new ArrayList<>();
    Estimator estimator =
        new Estimator() {
          @Override
          public void onJobFinished(Job job, long endMicros) {
            events.add("job at " + job.site() + " took " + Micros.format(endMicros - job.start()));
          }

          @Override
          public void onTransferArrived(ActiveTransfer transfer, long arrivalMicros) {
            events.add(transfer.getBytes() + " bytes by " + Micros.format(arrivalMicros));
          }

          @Override
          public double speed(int poolIndex, double nominalSpeed) {
            return poolIndex == 0 ? nominalSpeed / 100 : nominalSpeed;
          }
        };
    Simulation.of(createTasksWithInputs(1, 1, 1), Scenario.IDEAL)
        .run("own", grid -> Policies.contingency(grid, Heuristics.named("mct"), 50, 9, estimator));
    assertThat(events).containsExactly("10000000 bytes by 10", "job at 2 took 10");
  }

  @Test
  void partitionWaitsForPredecessorAndAvoidsUnavailableSite() {
    assertThat(
            runSimulation(createBagOfTasks(6, 10, 4), createScenario("partitions[size=2]"))
                .makespan())
        .isEqualTo(30);
    Downtime outage = Downtime.createSingle(Downtime.Kind.OUTAGE, "b", 5, 1_000);
    assertThat(
            runSimulation(
                    createBagOfTasks(4, 10, 1, 1),
                    createScenario("partitions[size=2]").downtime(outage))
                .makespan())
        .isEqualTo(30);
  }

  @Test
  void workqueueFetchesInputsAfterHostAssignment() {
    SimulatedRun result = runSimulation(createTasksWithInputs(3, 1), createScenario("workqueue"));
    assertThat(result.makespan()).isEqualTo(60);
    assertThat(result.plannedMakespan()).isEmpty();
  }

  @Test
  void replicationReducesMakespanAndAddsWastedTime() {
    SimulatedRun result =
        runSimulation(
            createBagOfTasks(2, 10, 1, 1),
            createScenario("workqueue[copies=2]").speed("b", createStepTrace(0, 0.1)));
    assertThat(result.makespan()).isEqualTo(20);
    assertThat(getMetric(result, Metric.WASTED_TIME)).isEqualTo(20);
    assertThat(getOutcomes(result))
        .containsExactly(Outcome.SUCCEEDED, Outcome.SUCCEEDED, Outcome.CANCELLED);
  }

  @Test
  void swiftUsesSlowStartAndRespectsThrottle() {
    JobAttemptTable jobs =
        runSimulation(createBagOfTasks(3_000, 100, 500), createScenario("swift[throttle=0.2]"))
            .run()
            .getAttempts();
    Map<Long, Long> jobCountsByRound =
        IntStream.range(0, jobs.size())
            .mapToObj(jobIndex -> jobs.getStartMicros(jobIndex) / Micros.of(100))
            .collect(Collectors.groupingBy(round -> round, Collectors.counting()));
    assertThat(jobCountsByRound.get(0L)).isEqualTo(2);
    assertThat(Collections.max(jobCountsByRound.values())).isEqualTo(21);
  }

  @Test
  void acceptsLambdaAsPolicy() {
    SimulatedRun result =
        Simulation.of(createTasksWithInputs(2, 1, 1), Scenario.IDEAL)
            .run(
                "mine",
                grid ->
                    tasks -> IntStream.of(tasks).forEach(taskIndex -> grid.submit(taskIndex, 1)));
    assertThat(result.makespan()).isEqualTo(40);
  }

  @Test
  void stopsRunWhenPolicySubmitsNoTasks() {
    SimulatedRun result =
        Simulation.of(
                createBagOfTasks(2, 1, 1),
                createScenario("replay").drift(new Drift(0, 0.1, 1e8)).build())
            .run("lazy", grid -> tasks -> {});
    assertThat(result.stopReason().orElseThrow())
        .startsWith("task 't0' cannot start, as the policy");
    assertThat(result.run().givenUp()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "contingenzy | did you mean 'contingency'",
        "contingency[interval=0] | interval must be at least",
        "workqueue[order=randm] | did you mean 'random'",
        "swift[copies=2] | unknown swift option"
      })
  void rejectsInvalidPolicyVariant(String name, String expectedMessage) {
    assertThatThrownBy(() -> Policies.named(name))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(expectedMessage);
  }

  @Test
  void contingencySchedulesLongChainIncrementallyWithoutDelay() {
    WorkflowBuilder workflow = Workflow.builder("chain");
    workflow.task("long").work(250);
    workflow.task("after-long").work(1).after("long");
    workflow.task("t0").work(1);
    IntStream.range(1, 300)
        .forEach(taskIndex -> workflow.task("t" + taskIndex).work(1).after("t" + (taskIndex - 1)));
    Problem problem = Problem.of(workflow.build(), SimulationFixtures.createPlatform(2));
    List<Integer> taskCounts = new ArrayList<>();
    Scheduler countingScheduler =
        new Scheduler() {
          @Override
          public String name() {
            return "counting";
          }

          @Override
          public Schedule schedule(Problem subproblem, Progress progress) {
            taskCounts.add(subproblem.workflow().getTaskCount());
            return Heuristics.named("heft").schedule(subproblem);
          }
        };
    Scenario longIntervalScenario = createScenario("contingency[interval=1000]").build();
    assertThat(Simulation.of(problem, longIntervalScenario).run(countingScheduler).makespan())
        .isEqualTo(300);
    assertThat(taskCounts.subList(1, taskCounts.size()))
        .hasSizeBetween(6, 7)
        .allMatch(taskCount -> taskCount <= 52);
  }

  @ParameterizedTest
  @CsvSource({"swift", "contingency", "partitions", "workqueue"})
  void avoidsSiteWithInsufficientPilotLease(String policy) {
    Platform platform =
        Platform.builder()
            .site("home")
            .site("slow", Pool.of(4, 1))
            .site("fast", Pool.of(1, 2))
            .link("home", "slow", 1)
            .link("home", "fast", 1)
            .build();
    SimulatedRun result =
        runSimulation(
            createBagOfTasks(5, 100, 1).withPlatform(platform),
            createScenario(policy).pilots(Pilots.of(1, 70)));
    assertThat(result.run().givenUp()).isEmpty();
    assertThat(result.makespan()).isEqualTo(4 * 70 + 50);
  }

  @Test
  void replicaDelayExcludesTimeSinceTaskWasReady() {
    SimulatedRun result =
        runSimulation(createBagOfTasks(3, 10, 1, 1), createScenario("workqueue[copies=2]"));
    assertThat(SimulationFixtures.getMetric(result, Metric.DELAY_PER_JOB)).isEqualTo(10 / 4.0);
  }
}
