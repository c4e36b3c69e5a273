package io.github.spanwright.core.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CapacityModelTest {
  private final WorkflowBuilder workflow = Workflow.builder("w");

  private Map<DataPlan, Requirement> computeRequirements(int siteCount) {
    Platform platform = Platform.builder().site("home", Pool.of(1, 1)).build();
    return CapacityModel.of(Problem.of(workflow.build(), platform))
        .requirements(siteCount, new Thresholds(3, 3))
        .stream()
        .collect(Collectors.toMap(Requirement::plan, requirement -> requirement));
  }

  /** Adds tasks of 10 s that each also read a private file of one byte. */
  private void addReaderTasks(String idPrefix, int taskCount, String... sharedFileIds) {
    for (int i = 0; i < taskCount; i++) {
      workflow
          .task(idPrefix + i)
          .work(10)
          .reads(sharedFileIds)
          .reads(workflow.file("own-" + idPrefix + i, 1));
    }
  }

  @Test
  void distributesSharedFilesByReaderCount() {
    List.of("small", "middle", "large").forEach(id -> workflow.file(id, 100));
    addReaderTasks("s", 2, "small");
    addReaderTasks("m", 3, "middle");
    addReaderTasks("l", 4, "large");
    Map<DataPlan, Requirement> requirements = computeRequirements(5);
    assertThat(requirements).doesNotContainKey(DataPlan.RECOMPUTE);
    assertThat(requirements.get(DataPlan.BROADCAST).bytesSent()).isEqualTo(9 + 1_500);
    assertThat(requirements.get(DataPlan.THRESHOLD).bytesSent()).isEqualTo(9 + 700);
    assertThat(requirements.get(DataPlan.GROUPED).bytesSent()).isEqualTo(9 + 300);
    assertThat(requirements.get(DataPlan.TIERED))
        .isEqualTo(new Requirement(DataPlan.TIERED, 7, 70, 20, 7 + 600, 100, 0, 10));
  }

  @Test
  void sendsCommonFileToEveryUsedSite() {
    workflow.file("common", 1_000);
    for (String id : List.of("a", "b", "c")) {
      workflow.file(id, 100);
      addReaderTasks(id, 2, id, "common");
    }
    assertThat(computeRequirements(2).get(DataPlan.GROUPED).bytesSent()).isEqualTo(6 + 300 + 2_000);
  }

  @Test
  void excludesWriterSiteAndCountsRecomputation() {
    workflow
        .task("w")
        .work(7)
        .cores(2)
        .reads(workflow.file("raw", 20))
        .writes(workflow.file("x", 100));
    addReaderTasks("r", 4, "x");
    Map<DataPlan, Requirement> requirements = computeRequirements(3);
    assertThat(requirements.get(DataPlan.BROADCAST))
        .isEqualTo(new Requirement(DataPlan.BROADCAST, 5, 54, 0, 4 + 20 + 200, 100, 0, 17));
    assertThat(requirements.get(DataPlan.RECOMPUTE))
        .isEqualTo(new Requirement(DataPlan.RECOMPUTE, 4, 4 * 24, 0, 4 + 60, 20, 0, 17));
  }

  @Test
  void requiresNoBandwidthForChain() {
    workflow.task("a").work(1).writes(workflow.file("x", 100));
    workflow.task("b").work(1).reads("x").writes(workflow.file("y", 5).deliverTo("home"));
    Requirement requirement = computeRequirements(4).get(DataPlan.BROADCAST);
    assertThat(requirement.bytesPerSecond(10)).isZero();
    assertThat(requirement.seconds(10)).as("the critical path").isEqualTo(2);
    assertThat(requirement.bytesReturned()).isEqualTo(5);
    assertThat(requirement.cpusFed(1)).isInfinite();
  }

  @Test
  void reproducesCpuCountsOfPaper() {
    assertThat(createJobRequirement(4.09e6).cpusFed(5.06e6)).isEqualTo(216);
    assertThat(createJobRequirement(42.44e6).cpusFed(28.92e6)).isEqualTo(119);
    assertThat(
            createJobRequirement(4.09e6)
                .cpusFed(createJobRequirement(4.09e6).bytesPerSecond(2_000)))
        .isEqualTo(2_000);
  }

  private static Requirement createJobRequirement(double bytes) {
    return new Requirement(DataPlan.GROUPED, 1, 175.12, 0, bytes, 0, 0, 175.12);
  }
}
