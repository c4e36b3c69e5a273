package io.github.spanwright.benchmarks.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.benchmarks.PlacementFormatter;
import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.SchedulingException;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.heuristics.Heuristics;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReferenceBatchSchedulerTest {
  private static final Platform ONE_HOP_PLATFORM =
      Platform.builder().site("home").site("a", Pool.of(2, 1)).link("home", "a", 1).build();

  private static void assertSameAsLibrary(Problem problem) {
    for (String rule : ReferenceBatchScheduler.RULES) {
      assertThat(
              PlacementFormatter.formatPlacements(
                  new ReferenceBatchScheduler(rule, problem).completeSchedule()))
          .as("%s on %s", rule, problem.name())
          .isEqualTo(PlacementFormatter.formatPlacements(Heuristics.named(rule).schedule(problem)));
    }
  }

  @ParameterizedTest
  @CsvSource({"cybershake-lgu, 0.006", "cybershake-lgu-flat, 0.006"})
  void matchesLibraryOnCyberShake(String dataset, double scale) {
    assertSameAsLibrary(Datasets.load(dataset, LoadOptions.defaults().withScale(scale)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"c", "s", "i"})
  void matchesLibraryOnMatrices(String consistency) {
    assertSameAsLibrary(Datasets.load("etc-" + consistency + "-hihi[tasks=400,machines=20]"));
  }

  @Test
  void matchesLibraryOnRandomProblemsWithTies() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      assertSameAsLibrary(
          Problem.of(createRandomWorkflow(random, "seed " + seed), createRandomPlatform(random)));
    }
  }

  private static Workflow createRandomWorkflow(Random random, String name) {
    WorkflowBuilder workflow = Workflow.builder(name);
    int fileCount = random.nextInt(6);
    for (int fileIndex = 0; fileIndex < fileCount; fileIndex++) {
      workflow.file("f" + fileIndex, random.nextInt(5));
    }
    for (int taskIndex = random.nextInt(25); taskIndex > 0; taskIndex--) {
      WorkflowBuilder.TaskBuilder task = workflow.task("t" + taskIndex).work(random.nextInt(5));
      for (int readIndex = 0; readIndex < Math.min(fileCount, 2); readIndex++) {
        task.reads("f" + random.nextInt(fileCount));
      }
      if (random.nextInt(20) == 0) {
        task.release(3).sites("s0");
      }
    }
    return workflow.build();
  }

  private static Platform createRandomPlatform(Random random) {
    PlatformBuilder platform = Platform.builder().site("home", Pool.of(random.nextInt(2), 1));
    platform.router("hub").link(Link.between("home", "hub", 2).withPerFile(random.nextInt(2)));
    for (int siteIndex = random.nextInt(3); siteIndex >= 0; siteIndex--) {
      Pool delayedPool = Pool.of(random.nextInt(3), 2).withFrom(random.nextInt(4));
      platform.site("s" + siteIndex, Pool.of(1 + random.nextInt(2), 1), delayedPool);
      String sourceNodeId = random.nextBoolean() ? "hub" : "home";
      platform.link(
          Link.between(sourceNodeId, "s" + siteIndex, 1 << siteIndex)
              .withLatency(random.nextInt(2)));
    }
    return platform.build();
  }

  @Test
  void countsEvaluationsOfCompleteRounds() {
    Problem problem = Datasets.load("etc-i-hihi[tasks=10,machines=2]");
    ReferenceBatchScheduler scheduler = new ReferenceBatchScheduler("min-min", problem);
    assertThat(scheduler.getRemainingEvaluationCount())
        .isEqualTo(ReferenceBatchScheduler.countEvaluations(problem))
        .isEqualTo(55);
    scheduler.runRounds(11);
    assertThat(scheduler.getRemainingEvaluationCount()).isEqualTo(55 - 10 - 9);
  }

  @Test
  void rejectsUnsupportedFeatures() {
    assertRejected(
        "dependencies", ONE_HOP_PLATFORM, builder -> builder.task("u").work(1).after("t"));
    assertRejected(
        "several cores", ONE_HOP_PLATFORM, builder -> builder.task("u").work(1).cores(2));
    assertRejected("several sites", ONE_HOP_PLATFORM, builder -> builder.file("g", 1).at("a"));
    Platform leasedPlatform = Platform.builder().site("a", Pool.of(1, 1).withUntil(9)).build();
    assertRejected("hosts with a finite until", leasedPlatform, builder -> {});
    PlatformBuilder threeHopPlatform = Platform.builder().site("home").site("a", Pool.of(1, 1));
    threeHopPlatform
        .router("x")
        .router("y")
        .link("home", "x", 1)
        .link("x", "y", 1)
        .link("y", "a", 1);
    assertRejected("more than 2 links", threeHopPlatform.build(), builder -> {});
  }

  private static void assertRejected(
      String expectedMessage, Platform platform, Consumer<WorkflowBuilder> workflowCustomizer) {
    WorkflowBuilder workflow = Workflow.builder("unsupported");
    workflow.task("t").work(1).reads(workflow.file("f", 1));
    workflowCustomizer.accept(workflow);
    Problem problem = Problem.of(workflow.build(), platform);
    assertThatThrownBy(() -> new ReferenceBatchScheduler("min-min", problem))
        .isInstanceOf(SchedulingException.class)
        .hasMessageContaining(expectedMessage);
  }
}
