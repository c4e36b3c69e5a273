package io.github.spanwright.datasets.generator;

import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import java.util.List;

/**
 * Generates a climate pipeline after the experiment in Wu et al.'s slides (WORKS 2010): a run of
 * NCAR's single-column model, whose output is compared with observations and plotted. The slides
 * specify this structure, 9 workstations in Memphis and 3 in Carbondale at 1.2 to 3.4 GHz, and runs
 * of 2 to 20 days. All run times, sizes and links are assumptions.
 */
public final class ScamPipelineGenerator {
  private static final double[] MEMPHIS_GHZ = {2.0, 3.4, 1.2, 2.8, 1.8, 3.0, 2.4, 1.6, 2.2};
  private static final double[] CARBONDALE_GHZ = {3.2, 1.4, 2.6};
  private static final double[] LOCAL_BYTES_PER_SECOND = {12.5e6, 2.5e6, 6.25e6, 1.25e6};
  private static final long MB = 1_000_000;

  /** A variable that is analyzed separately, with its data size and run time per simulated day. */
  private record ClimateVariable(String name, long megabytesPerDay, double secondsPerDay) {}

  private static final List<ClimateVariable> VARIABLES =
      List.of(
          new ClimateVariable("cloud", 4, 3.6),
          new ClimateVariable("radiation", 3, 2.8),
          new ClimateVariable("humidity", 2, 2.2),
          new ClimateVariable("precipitation", 1, 1.6));

  private ScamPipelineGenerator() {}

  /**
   * Creates a ring per campus, in which each workstation is linked to up to two neighbors in each
   * direction. Two links connect the campuses.
   */
  public static Platform createPlatform() {
    PlatformBuilder platform = Platform.builder();
    addCampus(platform, "memphis-", MEMPHIS_GHZ, 2);
    addCampus(platform, "carbondale-", CARBONDALE_GHZ, 1);
    return platform
        .link(Link.between("memphis-4", "carbondale-1", 2.5e6).withLatency(0.015))
        .link(Link.between("memphis-8", "carbondale-2", 1.25e6).withLatency(0.015))
        .build();
  }

  private static void addCampus(
      PlatformBuilder platform, String prefix, double[] speedsGhz, int maxRingDistance) {
    for (int hostIndex = 0; hostIndex < speedsGhz.length; hostIndex++) {
      platform.site(prefix + (hostIndex + 1), Pool.of(1, speedsGhz[hostIndex]));
      for (int ringDistance = 1; ringDistance <= maxRingDistance; ringDistance++) {
        double bandwidth =
            LOCAL_BYTES_PER_SECOND[(hostIndex + 2 * ringDistance) % LOCAL_BYTES_PER_SECOND.length];
        String neighborId = prefix + ((hostIndex + ringDistance) % speedsGhz.length + 1);
        platform.link(
            Link.between(prefix + (hostIndex + 1), neighborId, bandwidth).withLatency(0.001));
      }
    }
  }

  /**
   * Creates an experiment of {@code dayCount} days. Its inputs are stored at the home site, and its
   * gallery is delivered to {@code viewerSiteId}.
   */
  public static WorkflowBuilder createWorkflow(int dayCount, String viewerSiteId) {
    WorkflowBuilder workflow = Workflow.builder("scam");
    workflow.file("forcing", dayCount * MB);
    workflow.file("observations", 6L * dayCount * MB);
    workflow.file("history", 12L * dayCount * MB);
    workflow.file("gallery", 2 * MB).deliverTo(viewerSiteId);
    workflow.task("scam2nc").work(3.0 * dayCount).reads("forcing").writes("history");
    WorkflowBuilder.TaskBuilder split =
        workflow.task("split").work(1.2 * dayCount).reads("history");
    WorkflowBuilder.TaskBuilder regrid =
        workflow.task("regrid").work(2.4 * dayCount).reads("observations");
    for (ClimateVariable variable : VARIABLES) {
      String name = variable.name();
      split.writes(workflow.file("simulated-" + name, variable.megabytesPerDay() * dayCount * MB));
      regrid.writes(
          workflow.file("observed-" + name, variable.megabytesPerDay() * dayCount * MB / 2));
      workflow
          .task("compare-" + name)
          .work(variable.secondsPerDay() * dayCount)
          .reads("simulated-" + name, "observed-" + name)
          .writes(
              workflow.file("statistics-" + name, variable.megabytesPerDay() * dayCount * MB / 4));
      workflow
          .task("plot-" + name)
          .work(2 + variable.secondsPerDay() * dayCount / 2)
          .reads("statistics-" + name)
          .writes(workflow.file("figure-" + name, MB));
    }
    WorkflowBuilder.TaskBuilder publish = workflow.task("publish").work(3).writes("gallery");
    VARIABLES.forEach(variable -> publish.reads("figure-" + variable.name()));
    return workflow;
  }
}
