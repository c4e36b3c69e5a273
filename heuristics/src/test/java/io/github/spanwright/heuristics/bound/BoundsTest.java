package io.github.spanwright.heuristics.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.bound.HostWeights;
import io.github.spanwright.core.bound.LowerBound;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Variable;

class BoundsTest {
  private static final int FUZZ_MULTIPLIER = Integer.getInteger("spanwright.fuzz", 1);

  private final WorkflowBuilder workflow = Workflow.builder("test");

  /**
   * Returns a random ETC problem with pools, ineligible sites, zero run times, ties and a wide
   * range of run times.
   */
  private static Problem createMatrixProblem(
      int seed, int taskCount, int hostCount, double unitSeconds) {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> sites =
        IntStream.range(0, hostCount).mapToObj(hostIndex -> "h" + hostIndex).toList();
    PlatformBuilder platform = Platform.builder();
    sites.forEach(site -> platform.site(site, Pool.of(random.nextInt(1, 3), 1)));
    WorkflowBuilder workflow = Workflow.builder("matrix-" + seed);
    double logRange = random.nextDouble(8);
    boolean hasTies = random.nextBoolean();
    for (int taskIndex = 0; taskIndex < taskCount; taskIndex++) {
      List<String> allowedSites =
          sites.subList(seed % 3 == 0 ? random.nextInt(hostCount) : 0, hostCount);
      double[] times =
          random
              .doubles(allowedSites.size())
              .map(uniformValue -> uniformValue < 0.01 ? 0 : Math.exp(logRange * uniformValue))
              .map(time -> unitSeconds * (hasTies ? Math.rint(time) : time))
              .toArray();
      workflow.task("t" + taskIndex).times(allowedSites, times);
    }
    return Problem.of(workflow.build(), platform.build());
  }

  /**
   * Returns the optimum of the textbook formulation of the relaxation, in units of {@code
   * unitSeconds}.
   */
  private static double solveReferenceProgram(Problem problem, double unitSeconds) {
    ExpressionsBasedModel model = new ExpressionsBasedModel();
    Variable makespan = model.addVariable().lower(0).weight(1);
    List<Expression> loads =
        IntStream.range(0, problem.platform().getPoolCount())
            .mapToObj(problem.platform()::pool)
            .map(pool -> model.addExpression().set(makespan, -pool.count()).upper(0))
            .toList();
    for (int taskIndex = 0; taskIndex < problem.workflow().getTaskCount(); taskIndex++) {
      Expression fractionSum = model.addExpression().level(1);
      for (int poolIndex = 0; poolIndex < loads.size(); poolIndex++) {
        long runMicros = problem.getCosts().getRunMicros(taskIndex, poolIndex);
        if (runMicros != Micros.NEVER) {
          Variable fraction = model.addVariable().lower(0);
          fractionSum.set(fraction, 1);
          loads.get(poolIndex).set(fraction, Micros.toSeconds(runMicros) / unitSeconds);
        }
      }
    }
    return model.minimise().getValue();
  }

  /**
   * Half of the hosts are fast for only half of the tasks, so their mean run time is a poor
   * estimate of their weight.
   */
  @Test
  void estimatesWeightsAboveDualSolverLimit() {
    List<String> sites = IntStream.range(0, 300).mapToObj(hostIndex -> "h" + hostIndex).toList();
    PlatformBuilder platform = Platform.builder();
    sites.forEach(site -> platform.site(site, Pool.of(1, 1)));
    for (int taskIndex = 0; taskIndex < 600; taskIndex++) {
      double[] times = new double[sites.size()];
      Arrays.fill(times, 0, 150, 10);
      Arrays.fill(times, 150, 300, taskIndex % 2 == 0 ? 10 : 1000);
      workflow.task("t" + taskIndex).times(sites, times);
    }
    assertThat(computeBound(platform).seconds()).isBetween(19.5, 20.0);
  }

  private LowerBound computeBound(PlatformBuilder platform) {
    return Bounds.of(Problem.of(workflow.build(), platform.build()));
  }

  @Test
  void weightsCertifyLinearProgramOptimum() {
    for (int seed = 0; seed < 60 * FUZZ_MULTIPLIER; seed++) {
      double unitSeconds = seed % 2 == 0 ? 1 : 1e4;
      Problem problem = createMatrixProblem(seed, 1 + seed % 47, 2 + seed % 7, unitSeconds);
      double expectedSeconds = solveReferenceProgram(problem, unitSeconds) * unitSeconds;
      assertThat(Bounds.hostWeights(problem).bound().seconds())
          .as(problem.name())
          .isCloseTo(expectedSeconds, within(2e-6 + 1e-7 * expectedSeconds));
    }
  }

  @Test
  void largeMatrixBoundMatchesRecomputedCertificate() {
    Problem problem = createMatrixProblem(1, 30_000, 10, 1);
    HostWeights weights = Bounds.hostWeights(problem);
    double weightedDemand = 0;
    for (int taskIndex = 0; taskIndex < 30_000; taskIndex++) {
      int rowIndex = taskIndex;
      weightedDemand +=
          IntStream.range(0, 10)
              .mapToDouble(
                  hostIndex ->
                      weights.getWeight(hostIndex)
                          * problem.getCosts().getWorkSeconds(rowIndex, hostIndex))
              .min()
              .orElseThrow();
    }
    double weightedCapacity =
        IntStream.range(0, 10)
            .mapToDouble(
                poolIndex ->
                    weights.getWeight(poolIndex) * problem.platform().pool(poolIndex).count())
            .sum();
    assertThat(Bounds.of(problem).seconds())
        .isCloseTo(weightedDemand / weightedCapacity, within(1e-3));
  }

  @Test
  void rejectsInvalidWeights() {
    Problem problem = createMatrixProblem(1, 3, 2, 1);
    for (double[] weights : new double[][] {{1}, {1, -1}, {1, Double.NaN}}) {
      assertThatThrownBy(() -> new HostWeights(problem, weights))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("2 finite host weights");
    }
  }

  @Test
  void reportsSiteOfPinnedTasks() {
    IntStream.range(0, 10)
        .forEach(taskIndex -> workflow.task("pinned" + taskIndex).work(3).sites("east"));
    workflow.task("free").work(5);
    assertThat(
            computeBound(
                Platform.builder().site("east", Pool.of(2, 1)).site("west", Pool.of(2, 1))))
        .isEqualTo(new LowerBound(15_000_000, "the capacity of the hosts at east"));
  }

  /**
   * Site "near" runs 1 task per second; the link to "far" supplies 0.1 tasks per second, regardless
   * of its host count.
   */
  @Test
  void limitsHostThroughputByLinkBandwidth() {
    for (int taskIndex = 0; taskIndex < 110; taskIndex++) {
      workflow.task("t" + taskIndex).work(1).reads(workflow.file("f" + taskIndex, 100));
    }
    LowerBound bound =
        computeBound(
            Platform.builder()
                .site("home")
                .site("near", Pool.of(1, 1))
                .site("far", Pool.of(50, 1))
                .link("home", "near", 1e6)
                .link("home", "far", 10));
    assertThat(bound.seconds()).isCloseTo(100, within(1e-3));
    assertThat(bound.limit()).isEqualTo("the hosts together with the link from home to far");
  }

  @Test
  void roundsBoundUpToTimeGranularity() {
    IntStream.range(0, 3).forEach(taskIndex -> workflow.task("t" + taskIndex).work(10));
    assertThat(computeBound(Platform.builder().site("s", Pool.of(2, 1))).seconds()).isEqualTo(20);
  }
}
