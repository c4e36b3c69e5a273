package io.github.spanwright.heuristics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Channel;
import io.github.spanwright.core.model.CostModel;
import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.Placement;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import io.github.spanwright.core.stochastic.Caution;
import io.github.spanwright.core.stochastic.Deviations;
import io.github.spanwright.core.stochastic.StochasticScheduler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CautionTest {
  private static final Platform SYMMETRIC_PLATFORM =
      Platform.builder()
          .site("store")
          .site("steady", Pool.of(1, 1))
          .site("shared", Pool.of(1, 1))
          .link("store", "steady", 10)
          .link("store", "shared", 10)
          .build();

  static List<String> listHeuristicNames() {
    return AllHeuristicsTest.listHeuristicNames();
  }

  private static Problem createTwelveTaskProblem(double work, long bytes) {
    WorkflowBuilder workflow = Workflow.builder("twelve");
    for (int taskIndex = 0; taskIndex < 12; taskIndex++) {
      workflow.task("t" + taskIndex).work(work).reads(workflow.file("in" + taskIndex, bytes));
    }
    return Problem.of(workflow.build(), SYMMETRIC_PLATFORM);
  }

  @ParameterizedTest
  @CsvSource({
    "'min-min[deviation=shared:1]', 10, 0",
    "'heft[deviation=shared:50%,caution=2]', 10, 0",
    "'sufferage[window=4,deviation=steady:0+shared/store:1]', 0, 100"
  })
  void halvesLoadOfResourceWithDoubledCost(String variant, double work, long bytes) {
    Problem problem = createTwelveTaskProblem(work, bytes);
    Schedule plan = Heuristics.named(variant).schedule(problem);
    ScheduleValidator.validate(plan);
    assertThat(plan.problem()).isSameAs(problem);
    assertThat(plan.heuristic()).isEqualTo(variant);
    assertThat(plan.placements())
        .filteredOn(placement -> placement.site().equals("shared"))
        .hasSize(4);
    assertThat(plan.makespan()).isEqualTo(80);
  }

  @ParameterizedTest
  @MethodSource("listHeuristicNames")
  void preservesPlacementsAndIsValidAtMeanCosts(String name) {
    for (int seed = 0; seed < 40; seed++) {
      Problem randomProblem = RandomProblems.of(seed, 40);
      Problem problem =
          seed % 4 == 0
              ? randomProblem.withCostModel((task, work, site, pool) -> 3 + work)
              : randomProblem;
      Caution caution =
          new Caution(1.5, createRandomDeviations(problem.platform(), new Random(seed)));
      Schedule paddedSchedule =
          Heuristics.named(name)
              .schedule(problem.withCostModel(caution.wrap(problem.getCosts().getModel())));
      Schedule plan = new StochasticScheduler(Heuristics.named(name), caution).schedule(problem);
      ScheduleValidator.validate(plan);
      assertThat(plan.placements().stream().map(Placement::hosts))
          .containsExactlyElementsOf(
              paddedSchedule.placements().stream().map(Placement::hosts).toList());
      assertThat(plan.bytesMoved()).isEqualTo(paddedSchedule.bytesMoved());
      assertThat(plan.makespan()).isLessThanOrEqualTo(paddedSchedule.makespan());
    }
  }

  private static Deviations createRandomDeviations(Platform platform, Random random) {
    Map<String, Double> relativeDeviations = new HashMap<>();
    platform.sites().forEach(site -> relativeDeviations.put(site.id(), random.nextDouble()));
    platform
        .links()
        .forEach(
            link -> relativeDeviations.put(link.from() + "/" + link.to(), random.nextDouble()));
    return new Deviations(relativeDeviations);
  }

  @Test
  void zeroCautionPreservesTimes() {
    int comparedCount = 0;
    for (int seed = 0; seed < 100; seed++) {
      Problem problem = RandomProblems.of(seed, 40);
      Schedule baseline = Heuristics.named("min-min").schedule(problem);
      Schedule retimed = Heuristics.named("min-min[deviation=s0:1,caution=0]").schedule(problem);
      assertThat(retimed.makespan()).isLessThanOrEqualTo(baseline.makespan());
      // The batch heuristics queue zero-duration hops, which the cost model does not require.
      if (baseline.transfers().stream()
          .flatMap(transfer -> transfer.hops().stream())
          .allMatch(hop -> hop.end() > hop.start())) {
        assertThat(retimed.placements()).isEqualTo(baseline.placements());
        assertThat(retimed.transfers()).isEqualTo(baseline.transfers());
        comparedCount++;
      }
    }
    assertThat(comparedCount).isGreaterThan(30);
  }

  @Test
  void retimesZeroDurationCrossSiteChain() {
    WorkflowBuilder chain = Workflow.builder("chain");
    chain.file("f0", 0);
    for (int taskIndex = 50; taskIndex > 0; taskIndex--) {
      chain
          .task("t" + taskIndex)
          .work(0)
          .sites(taskIndex % 2 == 0 ? "steady" : "shared")
          .reads("f" + (taskIndex - 1))
          .writes(chain.file("f" + taskIndex, 0));
    }
    Schedule plan =
        Heuristics.named("heft[deviation=shared:1]")
            .schedule(Problem.of(chain.build(), SYMMETRIC_PLATFORM));
    ScheduleValidator.validate(plan);
    assertThat(plan.transfers()).hasSize(50);
  }

  @Test
  void wrappedCostModelPreservesLinearity() {
    Caution caution = new Caution(2, Deviations.parse("shared:0.25+store/shared:1"));
    Problem problem = createTwelveTaskProblem(10, 0);
    CostModel quadraticModel = (task, work, site, pool) -> work * work;
    assertThat(problem.withCostModel(caution.wrap(CostModel.standard())).getCosts().isLinear())
        .isTrue();
    assertThat(problem.withCostModel(caution.wrap(quadraticModel)).getCosts().getRunMicros(0, 1))
        .isEqualTo(150_000_000);
    Channel reverseChannel = new Channel("shared", "store", Link.between("store", "shared", 10));
    assertThat(caution.wrap(quadraticModel).sendSeconds(100, reverseChannel)).isEqualTo(30);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          heft[caution=1]                      | add deviation=
          heft[deviation=0.3]                  | as in deviation=east:0.4
          heft[deviation=shared:1+shared:2]    | once
          heft[deviation=shared:-1]            | cannot read
          heft[deviation=shared:1,caution=1e9] | from 0 to 100
          heft[deviation=shard:1]              | did you mean 'shared'?
          heft[deviation=steady/shared:1]      | unknown site or link
          """)
  void rejectsInvalidOptions(String variant, String expectedMessage) {
    assertThatThrownBy(() -> Heuristics.named(variant).schedule(createTwelveTaskProblem(1, 1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(expectedMessage);
  }
}
