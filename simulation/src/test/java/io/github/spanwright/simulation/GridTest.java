package io.github.spanwright.simulation;

import static io.github.spanwright.simulation.SimulationFixtures.createBagOfTasks;
import static io.github.spanwright.simulation.SimulationFixtures.createPlatform;
import static io.github.spanwright.simulation.SimulationFixtures.createScenario;
import static io.github.spanwright.simulation.SimulationFixtures.createStepTrace;
import static io.github.spanwright.simulation.SimulationFixtures.createTasksWithInputs;
import static io.github.spanwright.simulation.SimulationFixtures.getMetric;
import static io.github.spanwright.simulation.SimulationFixtures.getOutcomes;
import static io.github.spanwright.simulation.SimulationFixtures.runSimulation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.spanwright.core.metrics.Metric;
import io.github.spanwright.core.metrics.Outcome;
import io.github.spanwright.core.metrics.Run;
import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.simulation.scenario.BatchQueue;
import io.github.spanwright.simulation.scenario.Dispatcher;
import io.github.spanwright.simulation.scenario.Downtime;
import io.github.spanwright.simulation.scenario.Drift;
import io.github.spanwright.simulation.scenario.EstimateError;
import io.github.spanwright.simulation.scenario.Faults;
import io.github.spanwright.simulation.scenario.Pilots;
import io.github.spanwright.simulation.scenario.Trace;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GridTest {
  private static final double INFINITE_DURATION = Double.POSITIVE_INFINITY;

  @Test
  void appliesSpeedAndBandwidthTraces() {
    Trace periodicTrace = new Trace(List.of(new Trace.Step(5, 0.5)), 10);
    assertThat(
            runSimulation(
                    createBagOfTasks(1, 20, 1), createScenario("replay").speed("a", periodicTrace))
                .makespan())
        .isEqualTo(25);
    assertThat(
            runSimulation(
                    createTasksWithInputs(1, 1),
                    createScenario("replay").bandwidth("a", "home", createStepTrace(4, 2)))
                .makespan())
        .isEqualTo(17);
  }

  @Test
  void rejectsTraceForUnknownSiteOrLink() {
    assertThatThrownBy(
            () ->
                runSimulation(
                    createBagOfTasks(1, 1, 1),
                    createScenario("replay").speed("x", createStepTrace(0, 1))))
        .hasMessageStartingWith("scenario 'test': unknown site 'x'");
    assertThatThrownBy(
            () ->
                runSimulation(
                    createBagOfTasks(1, 1, 1, 1),
                    createScenario("replay").bandwidth("a", "b", createStepTrace(0, 1))))
        .hasMessageContaining("no link between 'a' and 'b'");
  }

  @Test
  void transferLimitReducesFirstInputArrivalTime() {
    assertThat(
            runSimulation(createTasksWithInputs(2, 2), createScenario("workqueue"))
                .run()
                .getAttempts()
                .getStartMicros(0))
        .isEqualTo(20_000_000);
    assertThat(
            runSimulation(
                    createTasksWithInputs(2, 2), createScenario("workqueue").transfersPerSite(1))
                .run()
                .getAttempts()
                .getStartMicros(0))
        .isEqualTo(10_000_000);
  }

  @Test
  void perFileOverheadOccupiesLink() {
    Platform platform =
        Platform.builder()
            .site("home")
            .site("a", Pool.of(2, 1))
            .link(Link.between("home", "a", 1e6).withPerFile(3))
            .build();
    assertThat(
            runSimulation(
                    createTasksWithInputs(2, 2).withPlatform(platform), createScenario("workqueue"))
                .makespan())
        .isEqualTo(36);
  }

  @ParameterizedTest
  @CsvSource({"UNIFORM, 0.2887", "LOGNORMAL, 0.5329"})
  void estimateErrorsMatchDeviationAndArePolicyIndependent(
      EstimateError.Distribution distribution, double deviation) {
    Problem problem = createBagOfTasks(5_000, 1, 3, 4);
    EstimateError errors = new EstimateError(0.5, 0, distribution);
    SimulatedRun replayResult = runSimulation(problem, createScenario("replay").errors(errors));
    Run workqueueRun =
        runSimulation(problem, createScenario("workqueue[order=random]").errors(errors)).run();
    assertThat(getMetric(replayResult, Metric.MEAN_RUN_TIME)).isCloseTo(1, within(0.02));
    assertThat(getMetric(replayResult, Metric.RUN_TIME_DEVIATION))
        .isCloseTo(deviation, withinPercentage(5));
    assertThat(IntStream.range(0, 5_000))
        .allMatch(
            taskIndex ->
                replayResult
                        .run()
                        .getAttempts()
                        .getRunMicros(replayResult.run().findSuccessfulAttempt(taskIndex))
                    == workqueueRun
                        .getAttempts()
                        .getRunMicros(workqueueRun.findSuccessfulAttempt(taskIndex)));
  }

  @Test
  void driftPreservesMeanSpeedAndVariesRunTimes() {
    SimulatedRun result =
        runSimulation(
            createBagOfTasks(20_000, 1, 1),
            createScenario("workqueue").drift(new Drift(0.3, 0, 1)));
    assertThat(result.makespan()).isCloseTo(20_000, withinPercentage(3));
    assertThat(getMetric(result, Metric.RUN_TIME_DEVIATION)).isBetween(0.2, 0.35);
  }

  @Test
  void appliesDispatcherRateCycleAndOverhead() {
    Dispatcher slowDispatcher = Dispatcher.INSTANT.withRate(0.5).withOverhead(3);
    SimulatedRun result =
        runSimulation(
            createBagOfTasks(5, 10, 5), createScenario("workqueue").dispatcher(slowDispatcher));
    assertThat(result.makespan()).isEqualTo(21);
    assertThat(getMetric(result, Metric.QUEUING_DELAY)).isEqualTo(4);
    assertThat(getMetric(result, Metric.REMOTE_DELAY)).isEqualTo(3);
    Dispatcher cyclicDispatcher = Dispatcher.INSTANT.withCycle(60);
    assertThat(
            runSimulation(
                    createBagOfTasks(3, 10, 1),
                    createScenario("workqueue").dispatcher(cyclicDispatcher))
                .makespan())
        .isEqualTo(130);
  }

  @ParameterizedTest
  @ValueSource(strings = {"replay", "workqueue", "contingency"})
  void throttleDelaysSubmission(String policy) {
    SimulatedRun result =
        runSimulation(
            createBagOfTasks(4, 10, 4),
            createScenario(policy).dispatcher(Dispatcher.INSTANT.withThrottle(2)));
    assertThat(result.makespan()).isEqualTo(20);
    assertThat(getMetric(result, Metric.SUBMISSION_DELAY)).isEqualTo(5);
  }

  @Test
  void appliesQueueWaitPerJobOrOncePerPilot() {
    BatchQueue queue = new BatchQueue(100, 2);
    Problem problem = createBagOfTasks(2_000, 10, 10);
    assertThat(runSimulation(problem, createScenario("workqueue").queue(queue)).makespan())
        .isCloseTo(2_000 * 100 / 2, withinPercentage(5));
    assertThat(
            runSimulation(
                    problem, createScenario("workqueue").queue(queue).pilots(Pilots.of(10, 1e6)))
                .makespan())
        .isBetween(2_000.0, 2_700.0);
  }

  @Test
  void assignsTaskOnlyToPilotWithSufficientLease() {
    SimulatedRun result =
        runSimulation(
            createBagOfTasks(3, 40, 1), createScenario("workqueue").pilots(Pilots.of(1, 100)));
    assertThat(result.makespan()).isEqualTo(140);
    assertThat(getMetric(result, Metric.FAILED_JOBS)).isZero();
    assertThat(
            runSimulation(
                    createBagOfTasks(1, 101, 1),
                    createScenario("workqueue").pilots(Pilots.of(1, 100)))
                .run()
                .givenUp())
        .containsValue("too few eligible hosts at any site have sufficient lifetime");
  }

  @Test
  void retriesJobThatExceedsPilotLease() {
    Trace initiallySlowTrace = Trace.of(new Trace.Step(0, 0.1), new Trace.Step(100, 1));
    SimulatedRun result =
        runSimulation(
            createBagOfTasks(1, 40, 1),
            createScenario("workqueue").pilots(Pilots.of(1, 100)).speed("a", initiallySlowTrace));
    assertThat(getOutcomes(result)).containsExactly(Outcome.PREEMPTED, Outcome.SUCCEEDED);
    assertThat(result.makespan()).isEqualTo(140);
  }

  @Test
  void demandDrivenPilotsLeaseOnlyRequiredHosts() {
    Pilots fixedPilots = Pilots.of(2, 1e4);
    Problem problem = createBagOfTasks(4, 100, 8, 8);
    assertThat(
            getMetric(
                runSimulation(problem, createScenario("workqueue").pilots(fixedPilots)),
                Metric.UTILIZATION))
        .isEqualTo(0.25);
    assertThat(
            getMetric(
                runSimulation(
                    problem, createScenario("workqueue").pilots(fixedPilots.withDemandScaling())),
                Metric.UTILIZATION))
        .isEqualTo(1);
    assertThat(
            runSimulation(problem, createScenario("workqueue").pilots(fixedPilots.withCpus(2)))
                .makespan())
        .isEqualTo(200);
  }

  @Test
  void abandonsTaskAndDescendantsAfterMaxRetries() {
    WorkflowBuilder chain = Workflow.builder("chain");
    chain.task("a").work(10);
    chain.task("b").work(10).after("a").writes(chain.file("out", 1).deliverTo("home"));
    SimulatedRun result =
        runSimulation(
            Problem.of(chain.build(), createPlatform(1)),
            createScenario("replay").faults(Faults.NONE.withFailures(1, 2)));
    assertThat(result.stopReason()).isEmpty();
    assertThat(result.isComplete()).isFalse();
    assertThat(result.run().givenUp().values())
        .containsExactly("it failed 3 times", "it depends on task 'a', which was abandoned");
  }

  @Test
  void jobsFailWithSpecifiedProbability() {
    SimulatedRun result =
        runSimulation(
            createBagOfTasks(4_000, 1, 4),
            createScenario("workqueue").faults(Faults.NONE.withFailures(0.2, 50)));
    assertThat(getMetric(result, Metric.FAILED_JOBS)).isCloseTo(1_000, withinPercentage(10));
  }

  @Test
  void watchdogTerminatesRunawayJob() {
    SimulatedRun result =
        runSimulation(
            createBagOfTasks(1, 10, 1),
            createScenario("replay").faults(Faults.NONE.withRunaways(1, 3)));
    assertThat(getOutcomes(result)).containsExactly(Outcome.TIMED_OUT);
    assertThat(result.run().getMakespanMicros()).isEqualTo(30_000_000);
    assertThat(result.makespan()).isNaN();
  }

  @Test
  void rebootLosesJobsAndOutagePausesTransfers() {
    SimulatedRun rebootResult =
        runSimulation(
            createTasksWithInputs(1, 1),
            createScenario("replay")
                .downtime(Downtime.createSingle(Downtime.Kind.REBOOT, "a", 15, 7)));
    assertThat(getOutcomes(rebootResult)).containsExactly(Outcome.LOST, Outcome.SUCCEEDED);
    assertThat(rebootResult.makespan()).isEqualTo(32);
    Downtime outage = Downtime.createSingle(Downtime.Kind.OUTAGE, "a", 5, 7);
    assertThat(
            runSimulation(createTasksWithInputs(1, 1), createScenario("replay").downtime(outage))
                .makespan())
        .isEqualTo(27);
  }

  @Test
  void onlyReplanningRecoversFromPermanentSiteFailure() {
    Downtime permanentFailure =
        Downtime.createSingle(Downtime.Kind.REBOOT, "b", 15, INFINITE_DURATION);
    assertThat(
            runSimulation(
                    createBagOfTasks(6, 10, 1, 1),
                    createScenario("replay").downtime(permanentFailure))
                .stopReason())
        .hasValue("task 't3' cannot start, as site 'b' is permanently down");
    assertThat(
            runSimulation(
                    createBagOfTasks(6, 10, 1, 1),
                    createScenario("contingency[interval=10]").downtime(permanentFailure))
                .makespan())
        .isEqualTo(50);
  }

  @Test
  void interruptCancelsRun() {
    Simulation simulation =
        Simulation.of(createBagOfTasks(9, 1, 1), createScenario("workqueue").build())
            .withProgress((completedCount, totalCount) -> Thread.currentThread().interrupt());
    assertThatThrownBy(() -> simulation.run(Heuristics.named("mct")))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }
}
