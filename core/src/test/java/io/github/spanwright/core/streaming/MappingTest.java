package io.github.spanwright.core.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.model.Host;
import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.InvalidScheduleException;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MappingTest {
  private static final int MB = 1_000_000;

  /** Hosts 0 and 1 are at east and host 2 at west; store reaches both over one uplink. */
  private static Platform createPlatform(Link uplink) {
    return Platform.builder()
        .site("store")
        .site("east", Pool.of(2, 1))
        .site("west", Pool.of(1, 2))
        .site("island", Pool.of(1, 1))
        .router("hub")
        .link(uplink)
        .link("hub", "east", 100 * MB)
        .link("hub", "west", 100 * MB)
        .build();
  }

  private static Link createUplink() {
    return Link.between("store", "hub", 10 * MB).withLatency(0.5);
  }

  private static Problem createTwoReaderProblem(Link uplink, String... replicas) {
    WorkflowBuilder workflow = Workflow.builder("two readers");
    WorkflowBuilder.FileBuilder mesh = workflow.file("mesh", 40 * MB);
    Arrays.stream(replicas).forEach(mesh::at);
    workflow.task("a").work(3).reads("mesh");
    workflow.task("b").work(2).reads("mesh");
    return Problem.of(workflow.build(), createPlatform(uplink));
  }

  private static Mapping createValidatedMapping(Problem problem, int... hosts) {
    Mapping mapping = Mapping.of(problem, "test", hosts);
    MappingValidator.validate(mapping);
    return mapping;
  }

  @Test
  void sumsRunTimesOnHost() {
    Mapping mapping = createValidatedMapping(createTwoReaderProblem(createUplink()), 1, 1);
    assertThat(mapping.frameRate()).isEqualTo(0.2);
    assertThat(mapping.bottleneck()).contains(new Bottleneck.OnHost(new Host("east", 1)));
    assertThat(mapping.host("b")).isEqualTo(new Host("east", 1));
  }

  @Test
  void stopsWhenInterrupted() {
    Problem problem = createTwoReaderProblem(createUplink());
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> Mapping.of(problem, "test", 0, 1))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void tracksFileReferencedByManySites() {
    int siteCount = 50;
    PlatformBuilder star = Platform.builder().site("store").router("hub").link("store", "hub", 1);
    WorkflowBuilder workflow = Workflow.builder("broadcast");
    workflow.file("mesh", 1);
    for (int siteIndex = 0; siteIndex < siteCount; siteIndex++) {
      star.site("s" + siteIndex, Pool.of(1, 1)).link("hub", "s" + siteIndex, 1);
      workflow.task("t" + siteIndex).work(0).reads("mesh");
    }
    Loads loads = new Loads(Problem.of(workflow.build(), star.build()));
    assertThatThrownBy(() -> loads.toMapping("test")).hasMessage("task 't0' is not placed");
    Random random = new Random(1);
    IntStream.range(0, siteCount).forEach(taskIndex -> loads.assignTask(taskIndex, taskIndex));
    for (int move = 0; move < 1000; move++) {
      int taskIndex = random.nextInt(siteCount);
      loads.remove(taskIndex);
      loads.assignTask(taskIndex, random.nextInt(siteCount));
      assertThat(loads.toMapping("test").getPeriodMicros())
          .isEqualTo(Arrays.stream(loads.hosts()).distinct().count() * 1_000_000);
    }
  }

  @Test
  void sendsFileOncePerSite() {
    Mapping mapping = createValidatedMapping(createTwoReaderProblem(createUplink()), 0, 1);
    assertThat(mapping.getPeriodMicros()).isEqualTo(4_500_000);
    assertThat(mapping.bottleneck().orElseThrow()).hasToString("link store -> hub");
  }

  @Test
  void countsLatencyOncePerChannel() {
    assertThat(
            createValidatedMapping(createTwoReaderProblem(createUplink()), 0, 2).getPeriodMicros())
        .isEqualTo(8_500_000);
    assertThat(
            createValidatedMapping(createTwoReaderProblem(createUplink().withPerFile(1)), 0, 2)
                .getPeriodMicros())
        .isEqualTo(10_500_000);
  }

  @Test
  void usesMaxHopTimeWithoutContention() {
    assertThat(
            createValidatedMapping(createTwoReaderProblem(createUplink().withoutContention()), 0, 2)
                .getPeriodMicros())
        .isEqualTo(4_500_000);
  }

  @Test
  void prefersLocalThenFirstReplica() {
    Problem problem = createTwoReaderProblem(createUplink(), "store", "east");
    assertThat(createValidatedMapping(problem, 0, 1).getPeriodMicros()).isEqualTo(3_000_000);
    assertThat(createValidatedMapping(problem, 0, 2).getPeriodMicros()).isEqualTo(4_500_000);
  }

  @Test
  void chargesLatencyForEmptyFile() {
    WorkflowBuilder workflow = Workflow.builder("signal");
    workflow.file("done", 0).deliverTo("store");
    workflow.task("a").work(0.1).writes("done").release(50);
    Problem problem =
        Problem.of(workflow.build(), createPlatform(createUplink().withBusyUntil(70)));
    assertThat(createValidatedMapping(problem, 0).getPeriodMicros()).isEqualTo(500_000);
  }

  @Test
  void reportsNoBottleneckForEmptyWorkflow() {
    Mapping mapping =
        createValidatedMapping(
            Problem.of(Workflow.builder("none").build(), createPlatform(createUplink())));
    assertThat(mapping.frameRate()).isEqualTo(1e6);
    assertThat(mapping.bottleneck()).isEmpty();
  }

  @Test
  void limitsDurationByHostWindows() {
    WorkflowBuilder workflow = Workflow.builder("one");
    workflow.task("a").work(2);
    Pool pilot = Pool.of(1, 1).withFrom(10).withUntil(60);
    Platform platform = Platform.builder().site("east", pilot, Pool.of(1, 1)).build();
    Problem problem = Problem.of(workflow.build(), platform);
    assertThat(createValidatedMapping(problem, 0).frameRate()).isEqualTo(0.5);
    assertThat(createValidatedMapping(problem, 0).lastsUntil()).isEqualTo(60);
    assertThat(createValidatedMapping(problem, 1).lastsUntil()).isInfinite();
  }

  @Test
  void appliesCustomCostModel() {
    Problem problem =
        createTwoReaderProblem(createUplink()).withCostModel((task, work, site, pool) -> 30 + work);
    assertThat(createValidatedMapping(problem, 0, 1).getPeriodMicros()).isEqualTo(33_000_000);
  }

  @Test
  void reportsViolatedRule() {
    Problem problem = createTwoReaderProblem(createUplink());
    assertThatThrownBy(() -> createValidatedMapping(problem, 0, 3))
        .isInstanceOf(InvalidScheduleException.class)
        .hasMessage("file 'mesh' has no route from 'store' to 'island'");
    assertThatThrownBy(() -> createValidatedMapping(problem, 0, 4))
        .hasMessageContaining("task 'b'");
    assertThatThrownBy(() -> createValidatedMapping(problem, 0))
        .hasMessageContaining("each of 2 tasks");
    assertThatThrownBy(() -> MappingValidator.validate(createValidatedMapping(problem, 1, 1), 0.21))
        .hasMessage("the frame rate is 0.2, not 0.21 as stated");

    WorkflowBuilder workflow = Workflow.builder("fussy");
    workflow.task("pinned").work(1).sites("west");
    workflow.task("wide").work(1).cores(2);
    Problem restrictedProblem = Problem.of(workflow.build(), createPlatform(createUplink()));
    assertThatThrownBy(() -> createValidatedMapping(restrictedProblem, 0, 0))
        .hasMessage("task 'pinned' may not run on host east/0");
    assertThatThrownBy(() -> createValidatedMapping(restrictedProblem, 2, 0))
        .hasMessageContaining("one-core tasks only");
  }
}
