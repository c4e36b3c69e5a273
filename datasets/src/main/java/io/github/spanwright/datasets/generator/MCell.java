package io.github.spanwright.datasets.generator;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.FileBuilder;
import java.util.ArrayList;
import java.util.List;

/**
 * Generates the MCell parameter sweep of Casanova, Legrand, Zagorodnov and Berman (HCW 2000): eight
 * groups of identical tasks, each group sharing one geometry file.
 *
 * @param tasksPerGroup the group size; 200 in the paper
 * @param transferCostRatio the transfer time of a geometry file over a link of {@link
 *     #createPlatform()}, divided by a task's run time
 */
public record MCell(int tasksPerGroup, double transferCostRatio) {
  private static final int GROUP_COUNT = 8;
  private static final double TASK_SECONDS = 200;
  private static final long PARAMETER_BYTES = 1_000;
  private static final long RESULT_BYTES = 10_000;

  /**
   * At this rate in bytes per second, the paper's largest file (150 MB) has the paper's highest
   * cost ratio (40).
   */
  private static final double BANDWIDTH = 18_750;

  public MCell {
    GeneratorLimits.requireAtMost(
        (long) GROUP_COUNT * tasksPerGroup, GeneratorLimits.MAX_TASK_COUNT, "tasks");
  }

  /**
   * Creates five clusters of the paper's sizes, each with a separate link to the home site. The
   * speeds are assumptions.
   */
  public static Platform createPlatform() {
    List<Pool> clusters =
        List.of(
            Pool.of(6, 1), Pool.of(6, 1.5), Pool.of(8, 1.25), Pool.of(20, 1), Pool.of(20, 0.75));
    PlatformBuilder platform = Platform.builder().site("home");
    for (int i = 0; i < clusters.size(); i++) {
      String siteId = "cluster-" + i;
      platform.site(siteId, clusters.get(i)).link("home", siteId, BANDWIDTH);
    }
    return platform.build();
  }

  /** Creates the sweep, whose results are delivered to {@code homeSiteId}. */
  public WorkflowBuilder createWorkflow(String homeSiteId, GeneratedTaskOrder order) {
    WorkflowBuilder workflow = Workflow.builder("mcell");
    List<FileBuilder> geometries = new ArrayList<>();
    for (int groupIndex = 0; groupIndex < GROUP_COUNT; groupIndex++) {
      geometries.add(
          workflow.file(
              "geometry-" + groupIndex, Math.round(transferCostRatio * TASK_SECONDS * BANDWIDTH)));
    }
    for (int taskIndex : order.createPermutation(GROUP_COUNT * tasksPerGroup)) {
      int groupIndex = taskIndex / tasksPerGroup;
      String suffix = "-" + groupIndex + "-" + taskIndex % tasksPerGroup;
      workflow
          .task("mcell" + suffix)
          .type("mcell")
          .work(TASK_SECONDS)
          .reads(geometries.get(groupIndex))
          .reads(workflow.file("parameters" + suffix, PARAMETER_BYTES))
          .writes(workflow.file("result" + suffix, RESULT_BYTES).deliverTo(homeSiteId));
    }
    return workflow;
  }
}
