package io.github.spanwright.heuristics.batch;

import static io.github.spanwright.heuristics.ExampleProblems.TWO_HOSTS;
import static io.github.spanwright.heuristics.ExampleProblems.createMatrixProblem;
import static io.github.spanwright.heuristics.ExampleProblems.createProblem;
import static io.github.spanwright.heuristics.ExampleProblems.createRow;
import static io.github.spanwright.heuristics.ExampleProblems.createStoreAndSitePlatform;
import static io.github.spanwright.heuristics.ExampleProblems.createTwoHostPlatform;
import static io.github.spanwright.heuristics.ExampleProblems.runHeuristic;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Host;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Placement;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.heuristics.RandomProblems;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks each rule on examples that are small enough to verify manually. */
class RulesTest {
  private static List<String> listSiteIds(Schedule schedule) {
    return schedule.placements().stream().map(Placement::site).toList();
  }

  @ParameterizedTest
  @CsvSource({"min-min, 3", "max-min, 2", "sufferage, 3"})
  void computesMakespanOfEachRule(String heuristic, double expectedMakespan) {
    Problem problem =
        createMatrixProblem(TWO_HOSTS, createRow(1, 1), createRow(1, 1), createRow(2, 2));
    assertThat(runHeuristic(heuristic, problem).makespan()).isEqualTo(expectedMakespan);
  }

  @ParameterizedTest
  @CsvSource({"min-min, h0, 3", "mct, h0, 3", "met, h0, 3", "olb, h1, 20"})
  void selectsSlowIdleHostOnlyUnderOlb(
      String heuristic, String expectedSecondSite, double expectedMakespan) {
    Schedule schedule =
        runHeuristic(heuristic, createMatrixProblem(TWO_HOSTS, createRow(1, 10), createRow(2, 20)));
    assertThat(listSiteIds(schedule)).containsExactly("h0", expectedSecondSite);
    assertThat(schedule.makespan()).isEqualTo(expectedMakespan);
  }

  @Test
  void skipsUnavailableHost() {
    Problem problem =
        createMatrixProblem(
            createTwoHostPlatform(Pool.of(1, 1).withFrom(10)), createRow(2, 5), createRow(2, 5));
    Schedule schedule = runHeuristic("min-min", problem);
    assertThat(listSiteIds(schedule)).containsExactly("h1", "h1");
    assertThat(schedule.makespan()).isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"min-min", "max-min", "sufferage", "xsufferage", "mct", "olb", "heft"})
  void breaksTiesByLowestIndex(String heuristic) {
    Problem problem =
        createMatrixProblem(
            TWO_HOSTS, createRow(1, 1), createRow(1, 1), createRow(1, 1), createRow(1, 1));
    assertThat(listSiteIds(runHeuristic(heuristic, problem)))
        .containsExactly("h0", "h1", "h0", "h1");
  }

  @Test
  void equalsMctWithWindowOfOne() {
    for (int seed = 0; seed < 60; seed++) {
      Problem problem = RandomProblems.of(seed, 50);
      List<Placement> mctPlacements = runHeuristic("mct", problem).placements();
      assertThat(runHeuristic("max-min[window=1]", problem).placements()).isEqualTo(mctPlacements);
      assertThat(runHeuristic("sufferage-passes[window=1]", problem).placements())
          .isEqualTo(mctPlacements);
    }
  }

  @Test
  void slidesWindowAfterEachRound() {
    Problem problem =
        createProblem(
            createStoreAndSitePlatform(1, Pool.of(1, 1)),
            workflow -> List.of(3, 4, 2, 1).forEach(work -> workflow.task("t" + work).work(work)));
    assertThat(runHeuristic("min-min[window=2]", problem).placementsOn(new Host("east", 0)))
        .extracting(placement -> placement.task().id())
        .containsExactly("t3", "t2", "t1", "t4");
  }

  @Test
  void displacesClaimWithGreaterSufferage() {
    Problem problem =
        createMatrixProblem(TWO_HOSTS, createRow(2, 3), createRow(2, 9), createRow(2, 9));
    assertThat(runHeuristic("sufferage-passes", problem).placements())
        .extracting(placement -> placement.site() + "@" + placement.start())
        .containsExactly("h1@0.0", "h0@0.0", "h0@2.0");
  }

  @Test
  void delaysWorkqueueTransfersUntilHostIsAvailable() {
    List<String> ids = List.of("a", "b", "c", "d");
    Problem problem =
        createProblem(
            createStoreAndSitePlatform(1, Pool.of(1, 1)),
            workflow -> ids.forEach(id -> workflow.task(id).work(5).reads(workflow.file(id, 2))));
    List<String> shuffled = new ArrayList<>(ids);
    Collections.shuffle(shuffled, new Random(42));
    Schedule schedule = runHeuristic("workqueue[seed=42]", problem);
    assertThat(schedule.placementsOn(new Host("east", 0)))
        .extracting(placement -> placement.task().id())
        .isEqualTo(shuffled);
    assertThat(schedule.makespan()).isEqualTo(28);
    assertThat(runHeuristic("mct", problem).makespan()).isEqualTo(22);
  }

  @Test
  void runsMultiCoreTaskOnEarliestHosts() {
    Problem problem =
        createProblem(
            createStoreAndSitePlatform(
                1, Pool.of(1, 8).withFrom(3), Pool.of(1, 4), Pool.of(2, 2).withFrom(1)),
            workflow -> workflow.task("mpi").work(8).cores(2));
    Placement placement = runHeuristic("min-min", problem).placementOf("mpi");
    assertThat(placement.hosts()).extracting(Host::number).containsExactly(1, 2);
    assertThat(placement.end()).isEqualTo(5);
  }

  @Test
  void excludesExpiringHostsForMultiCoreTask() {
    Problem problem =
        createProblem(
            createStoreAndSitePlatform(1, Pool.of(2, 1).withUntil(4), Pool.of(2, 1).withFrom(6)),
            workflow -> workflow.task("mpi").work(5).cores(2));
    assertThat(runHeuristic("mct", problem).placementOf("mpi").start()).isEqualTo(6);
  }

  @Test
  void exposesEverySiteToCustomRule() {
    Rule slowestOnH1 = completions -> completions.at(1);
    Schedule schedule =
        new BatchScheduler("mine", slowestOnH1)
            .schedule(createMatrixProblem(TWO_HOSTS, createRow(1, 8), createRow(2, 9)));
    assertThat(schedule.placements()).extracting(Placement::start).containsExactly(2.0, 0.0);
  }
}
