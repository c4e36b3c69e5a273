package io.github.spanwright.core.bound;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.FileBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.TaskBuilder;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LowerBoundTest {
  private final WorkflowBuilder workflow = Workflow.builder("test");

  private void addTasks(int taskCount, Consumer<TaskBuilder> taskCustomizer) {
    IntStream.range(0, taskCount)
        .forEach(taskIndex -> taskCustomizer.accept(workflow.task("t" + taskIndex)));
  }

  /** Adds tasks of 1 s that each read a separate file of 100 bytes from the home site. */
  private void addReaders(int taskCount) {
    IntStream.range(0, taskCount)
        .forEach(
            taskIndex ->
                workflow.task("t" + taskIndex).work(1).reads(workflow.file("f" + taskIndex, 100)));
  }

  private static PlatformBuilder createTwoSitePlatform(Link uplink) {
    return Platform.builder()
        .site("home")
        .site("a", Pool.of(1, 1))
        .site("b", Pool.of(1, 1))
        .router("hub")
        .link(uplink)
        .link("hub", "a", 20)
        .link("hub", "b", 30);
  }

  private void assertBound(PlatformBuilder platform, double expectedSeconds, String expectedLimit) {
    LowerBound bound = LowerBound.of(Problem.of(workflow.build(), platform.build()));
    assertThat(bound.seconds()).isBetween(expectedSeconds - 1e-4, expectedSeconds);
    assertThat(bound.limit()).contains(expectedLimit);
  }

  @Test
  void dividesWorkByTotalSpeed() {
    addTasks(10, task -> task.work(6));
    assertBound(Platform.builder().site("s", Pool.of(2, 1), Pool.of(1, 3)), 12, "capacity");
  }

  @Test
  void respectsAvailabilityWindows() {
    addTasks(30, task -> task.work(1));
    assertBound(
        Platform.builder().site("s", Pool.of(1, 1).withUntil(10), Pool.of(1, 1).withFrom(5)),
        25,
        "capacity");
  }

  @Test
  void multipliesWorkByCores() {
    addTasks(4, task -> task.work(5).cores(2));
    assertBound(Platform.builder().site("s", Pool.of(4, 1)), 10, "capacity");
  }

  @Test
  void weightsMatrixHostsByMeanRunTime() {
    addTasks(8, task -> task.times(List.of("fast", "slow"), 1, 3));
    assertBound(
        Platform.builder().site("fast", Pool.of(1, 1)).site("slow", Pool.of(1, 1)), 6, "capacity");
  }

  @Test
  void includesReleaseAndSiteRestrictionsInCriticalPath() {
    workflow.task("a").work(8).release(3);
    workflow.task("b").work(4).after("a").sites("slow");
    assertBound(
        Platform.builder().site("fast", Pool.of(9, 2)).site("slow", Pool.of(9, 1)),
        3 + 4 + 4,
        "critical path");
  }

  @Test
  void includesOverheadsInUplinkBound() {
    addReaders(10);
    assertBound(
        createTwoSitePlatform(Link.between("home", "hub", 10).withPerFile(0.5).withBusyUntil(7)),
        7 + 100 + 5 + 1,
        "link from home to hub");
  }

  @Test
  void findsMinCutBeyondUplink() {
    addReaders(10);
    assertBound(
        createTwoSitePlatform(Link.between("home", "hub", 1000)),
        1000 / (20 + 30) + 1,
        "links from home");
  }

  @Test
  void countsSharedFileOnce() {
    FileBuilder shared = workflow.file("shared", 100);
    addTasks(4, task -> task.work(1).reads(shared));
    assertBound(createTwoSitePlatform(Link.between("home", "hub", 10)), 10 + 4 / 2, "capacity");
  }

  @Test
  void includesOutputDelivery() {
    workflow.task("t").work(2).writes(workflow.file("result", 100).deliverTo("home"));
    assertBound(
        createTwoSitePlatform(Link.between("home", "hub", 10)), 2 + 10, "critical path through t");
  }

  @Test
  void omitsCutWhenTasksCanRunAtHome() {
    addReaders(10);
    assertBound(
        Platform.builder()
            .site("home", Pool.of(1, 1))
            .site("a", Pool.of(1, 1))
            .link("home", "a", 1),
        10,
        "capacity");
  }

  @Test
  void includesRampUp() {
    IntStream.range(0, 4)
        .forEach(
            taskIndex ->
                workflow.task("t" + taskIndex).work(100).reads(workflow.file("f" + taskIndex, 10)));
    // The two hosts start at 10 s and 20 s.
    assertBound(
        Platform.builder().site("home").site("a", Pool.of(2, 1)).link("home", "a", 1),
        (400 + 10 + 20) / 2.0,
        "as their first inputs cross the link from home to a");
  }

  @Test
  void boundsJoinByLocalOrRemoteParents() {
    workflow.task("left").work(4).writes(workflow.file("l", 30));
    workflow.task("right").work(4).writes(workflow.file("r", 30));
    workflow.task("join").work(1).reads("l", "r");
    assertBound(
        Platform.builder().site("a", Pool.of(1, 1)).site("b", Pool.of(1, 1)).link("a", "b", 10),
        4 + 3 + 1,
        "critical path");
  }

  @Test
  void includesIdleTimeOfForkAndJoin() {
    workflow.task("fork").work(5);
    addTasks(8, task -> task.work(1).after("fork"));
    workflow.task("join").work(3).after("t0", "t1", "t2", "t3");
    workflow.task("other").work(3).after("t4", "t5", "t6", "t7");
    assertBound(Platform.builder().site("s", Pool.of(2, 1)), 5 + 4 + 3, "waits before and after");
  }

  @Test
  void includesDeliveryOfWorkflowInput() {
    workflow.file("archive", 100).at("home", 3).deliverTo("a");
    assertBound(
        createTwoSitePlatform(Link.between("home", "hub", 1000)), 3 + 5, "delivery of archive");
  }

  @Test
  void allowsForRunTimesThatRoundDown() {
    addTasks(1000, task -> task.work(1.4e-6));
    assertThat(
            LowerBound.of(
                    Problem.of(
                        workflow.build(), Platform.builder().site("s", Pool.of(1, 1)).build()))
                .micros())
        .isBetween(900L, 1000L);
  }

  @Test
  void computesRelativeGap() {
    assertThat(new LowerBound(8_000_000, "").gap(10)).isEqualTo(0.25);
  }
}
