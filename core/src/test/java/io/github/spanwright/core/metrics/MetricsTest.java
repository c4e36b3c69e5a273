package io.github.spanwright.core.metrics;

import static io.github.spanwright.core.metrics.Outcome.CANCELLED;
import static io.github.spanwright.core.metrics.Outcome.FAILED;
import static io.github.spanwright.core.metrics.Outcome.SUCCEEDED;
import static io.github.spanwright.core.metrics.Run.UNKNOWN;
import static io.github.spanwright.core.metrics.RunTest.MICROS_PER_SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.TaskCounter;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MetricsTest {
  private static Problem createProblem(int hostCount, WorkflowBuilder workflow) {
    return Problem.of(
        workflow.build(), Platform.builder().site("s", Pool.of(hostCount, 1)).build());
  }

  private static void assertNear(Metrics metrics, Metric metric, double expected) {
    assertThat(metrics.get(metric).orElseThrow()).isCloseTo(expected, withinPercentage(0.4));
  }

  @Test
  void matchesMetricsOfSchedule() {
    Metrics metrics = Metrics.of(Run.of(RunTest.createSchedule()));
    assertThat(metrics.get(Metric.MAKESPAN)).hasValue(23);
    assertThat(metrics.get(Metric.UTILIZATION)).hasValue(RunTest.createSchedule().utilization());
    assertThat(metrics.get(Metric.BYTES_MOVED)).hasValue(180e6);
    assertThat(metrics.get(Metric.DELAY_PER_JOB)).hasValue((10 + 18) / 2.0);
    assertThat(metrics.get(Metric.SUBMISSION_DELAY)).hasValue(0);
    assertThat(metrics.get(Metric.QUEUING_DELAY)).hasValue(15 / 2.0);
    assertThat(metrics.get(Metric.REMOTE_DELAY)).hasValue((10 + 3) / 2.0);
    assertThat(metrics.get(Metric.FLOP)).isEmpty();
    assertThat(metrics.get(Metric.IO_RATE)).isEmpty();
  }

  @Test
  void computesCumulativeStagingRates() {
    StagingRates rates = StagingRates.of(Run.of(RunTest.createSchedule()));
    assertThat(rates.at(9.9).bytes()).isZero();
    assertThat(rates.at(10).bytesPerSecond()).isEqualTo(10e6);
    assertThat(rates.at(10).jobsPerSecond()).isEqualTo(0.1);
    assertThat(rates.at(20).bytesPerSecond()).isEqualTo(9e6);
    assertThat(rates.samples(2))
        .containsExactly(
            new StagingRates.Sample(11.5, 100e6, 1), new StagingRates.Sample(23, 180e6, 2));
  }

  /** Checks tables 3 and 4 of Callaghan et al., each from one multi-core job with the totals. */
  @Test
  void reproducesCyberShakeRatesOfPaper() {
    Metrics sgtMetrics = computeSingleJobMetrics(27.77, 10_005, 400, 21);
    assertNear(sgtMetrics, Metric.SPEEDUP, 360);
    Metrics postProcessingMetrics = computeSingleJobMetrics(15.08, 1_444, 400, 839_130);
    assertNear(postProcessingMetrics, Metric.SPEEDUP, 96);
    assertNear(postProcessingMetrics, Metric.TASK_RATE, 15.5);
    Metrics applicationMetrics = computeSingleJobMetrics(1_206.9, 2.59e6, 7_720, 189e6);
    assertNear(applicationMetrics, Metric.SPEEDUP, 2_146);
    assertNear(applicationMetrics, Metric.FLOP_RATE, 113.9e9);
    assertNear(applicationMetrics, Metric.UTILIZATION, 0.278);
  }

  private static Metrics computeSingleJobMetrics(
      double makespanHours, double cpuHours, int coreCount, double taskCount) {
    WorkflowBuilder workflow = Workflow.builder("w");
    workflow
        .task("all")
        .work(1)
        .cores(coreCount)
        .count(TaskCounter.MEMBERS, taskCount)
        .count(TaskCounter.FLOP, 494.9e15);
    long endMicros = Math.round(cpuHours / coreCount * 3600 * MICROS_PER_SECOND);
    return Metrics.of(
        Run.builder(createProblem(coreCount, workflow))
            .attempt(0, SUCCEEDED, 0, 0, 0, endMicros, IntStream.range(0, coreCount).toArray())
            .build("r", Math.round(makespanHours * 3600 * MICROS_PER_SECOND)));
  }

  private static Problem createChain() {
    WorkflowBuilder workflow = Workflow.builder("app");
    workflow.task("a").type("x").workflowId("one").work(4).count(TaskCounter.FLOP, 8);
    workflow.task("b").type("x").workflowId("two").work(6).after("a");
    workflow.task("c").type("y").workflowId("two").work(1).after("b");
    return createProblem(4, workflow);
  }

  /** Returns a run in which task b fails, is retried and is replicated, and task c is abandoned. */
  private static Run createRunWithFailures() {
    return Run.builder(createChain())
        .attempt(
            1,
            CANCELLED,
            20 * MICROS_PER_SECOND,
            20 * MICROS_PER_SECOND,
            21 * MICROS_PER_SECOND,
            25 * MICROS_PER_SECOND,
            1)
        .attempt(
            0,
            SUCCEEDED,
            MICROS_PER_SECOND,
            2 * MICROS_PER_SECOND,
            4 * MICROS_PER_SECOND,
            8 * MICROS_PER_SECOND,
            0)
        .attempt(
            1,
            SUCCEEDED,
            16 * MICROS_PER_SECOND,
            17 * MICROS_PER_SECOND,
            19 * MICROS_PER_SECOND,
            25 * MICROS_PER_SECOND,
            0)
        .attempt(
            1,
            FAILED,
            9 * MICROS_PER_SECOND,
            10 * MICROS_PER_SECOND,
            12 * MICROS_PER_SECOND,
            13 * MICROS_PER_SECOND,
            0)
        .attempt(2, FAILED, 25 * MICROS_PER_SECOND, UNKNOWN, UNKNOWN, 30 * MICROS_PER_SECOND)
        .abandonTask(2, "no host")
        .lease(0, 2, 5 * MICROS_PER_SECOND, 99 * MICROS_PER_SECOND)
        .build("r", 30 * MICROS_PER_SECOND);
  }

  @Test
  void measuresDelayOfRetriesAndReplicas() {
    Metrics metrics = Metrics.of(createRunWithFailures());
    assertThat(metrics.get(Metric.DELAY_PER_JOB)).hasValue((4 + 4 + 6 + 1) / 4.0);
    assertThat(metrics.get(Metric.SUBMISSION_DELAY)).hasValue((1 + 1 + 3) / 4.0);
    assertThat(metrics.get(Metric.QUEUING_DELAY)).hasValue(3 / 4.0);
    assertThat(metrics.get(Metric.REMOTE_DELAY)).hasValue(7 / 4.0);
    assertThat(metrics.get(Metric.JOBS)).hasValue(5);
    assertThat(metrics.get(Metric.FAILED_JOBS)).hasValue(2);
    assertThat(metrics.get(Metric.TASKS)).hasValue(2);
    assertThat(metrics.get(Metric.GIVEN_UP)).hasValue(1);
    assertThat(metrics.get(Metric.WASTED_TIME)).hasValue(5);
    assertThat(metrics.get(Metric.UTILIZATION)).hasValue(10 / 50.0);
  }

  @Test
  void aggregatesEachLevelSeparately() {
    assertThat(Metrics.of(createRunWithFailures()).get(Metric.FLOP)).isEmpty();
    List<Metrics> workflows = Metrics.by(Level.WORKFLOW, createRunWithFailures());
    assertThat(workflows).extracting(Metrics::name).containsExactly("one", "two");
    assertThat(workflows.get(0).get(Metric.FLOP_RATE)).hasValue(8 / 7.0);
    assertThat(workflows.get(0).get(Metric.MAKESPAN)).hasValue(7);
    assertThat(workflows.get(1).get(Metric.MAKESPAN)).as("a task was abandoned").isEmpty();
    assertThat(Metrics.by(Level.TASK, createRunWithFailures()).get(0).get(Metric.FLOP_RATE))
        .hasValue(2);
    Metrics typeMetrics = Metrics.by(Level.TYPE, createRunWithFailures()).get(0);
    assertThat(typeMetrics.get(Metric.MEAN_RUN_TIME)).hasValue(5);
    assertThat(typeMetrics.get(Metric.RUN_TIME_DEVIATION)).hasValue(Math.sqrt(2));
  }

  @Test
  void omitsMetricsThatTraceLacks() {
    RunBuilder trace = Run.createTraceBuilder(createChain());
    IntStream.range(0, 3)
        .forEach(
            taskIndex -> trace.addTracedTask(taskIndex, UNKNOWN, UNKNOWN, 2 * MICROS_PER_SECOND));
    Metrics metrics = Metrics.of(trace.build("trace", 12 * MICROS_PER_SECOND));
    assertThat(metrics.get(Metric.SPEEDUP)).hasValue(0.5);
    assertThat(List.of(Metric.DELAY_PER_JOB, Metric.FAILED_JOBS, Metric.BYTES_MOVED))
        .allMatch(metric -> metrics.get(metric).isEmpty());
  }

  @Test
  void omitsRatesForEmptyRun() {
    Metrics metrics =
        Metrics.of(Run.builder(createProblem(1, Workflow.builder("none"))).build("r", 0));
    assertThat(metrics.get(Metric.TASKS)).hasValue(0);
    assertThat(metrics.get(Metric.SPEEDUP)).isEmpty();
  }
}
