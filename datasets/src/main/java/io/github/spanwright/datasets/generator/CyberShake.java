package io.github.spanwright.datasets.generator;

import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.FileBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.TaskBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Generates CyberShake's post-processing workflow for a list of ruptures. Returns builders, so that
 * callers can add tasks.
 *
 * @param homeSiteId the site to which results are delivered
 * @param order the order of the variations across ruptures
 */
public record CyberShake(String homeSiteId, GeneratedTaskOrder order) {
  private static final long SGT_BYTES = 39_600_000_000L;
  private static final long SEISMOGRAM_BYTES = 24_000;
  private static final long PEAK_BYTES = 214;
  private static final double SEISMOGRAM_WORK_FRACTION = 157.78 / 175.12;

  /** A tensor, stored as one file per horizontal direction. */
  private record Tensor(FileBuilder x, FileBuilder y) {
    static Tensor declareFiles(WorkflowBuilder workflow, String id, long bytes) {
      return new Tensor(
          workflow.file(id + "-x", bytes / 2), workflow.file(id + "-y", bytes - bytes / 2));
    }
  }

  /** A rupture with its index and its subSGT files. */
  private record RuptureGroup(int ruptureIndex, Rupture rupture, Tensor subSgt) {}

  /** One variation of one rupture. */
  private record Job(RuptureGroup group, int variationIndex) {
    String formatIdSuffix() {
      return "-" + group.ruptureIndex() + "-" + variationIndex;
    }

    double getWork() {
      return group.rupture().getSeispeakWork(variationIndex);
    }
  }

  /**
   * Creates one {@code seispeak} task per variation. The subSGTs are initially stored at the home
   * site.
   */
  public WorkflowBuilder createIndependentWorkflow(List<Rupture> ruptures) {
    WorkflowBuilder workflow = Workflow.builder("cybershake");
    for (Job job : createJobs(createGroups(workflow, ruptures))) {
      String suffix = job.formatIdSuffix();
      addSynthesisTask(workflow, "seispeak", job, suffix)
          .work(job.getWork())
          .writes(addResultFile(workflow, "seis" + suffix, SEISMOGRAM_BYTES))
          .writes(addResultFile(workflow, "peak" + suffix, PEAK_BYTES));
    }
    return workflow;
  }

  /**
   * Creates an {@code extract} task per rupture, which writes its subSGT, and a {@code seismogram}
   * and a {@code peak_calc} task per variation.
   */
  public WorkflowBuilder createStagedWorkflow(List<Rupture> ruptures) {
    GeneratorLimits.requireAtMost(
        ruptures.stream().mapToLong(rupture -> 1 + 2L * rupture.getVariationCount()).sum(),
        GeneratorLimits.MAX_TASK_COUNT,
        "tasks");
    WorkflowBuilder workflow = Workflow.builder("cybershake");
    Tensor sgt = Tensor.declareFiles(workflow, "sgt", SGT_BYTES);
    List<RuptureGroup> groups = createGroups(workflow, ruptures);
    for (RuptureGroup group : groups) {
      workflow
          .task("extract-" + group.ruptureIndex())
          .type("extract")
          .work(group.rupture().getExtractWork())
          .reads(sgt.x())
          .reads(sgt.y())
          // Referenced by ID because the file is declared later, with its seismogram task.
          .reads("var" + new Job(group, 0).formatIdSuffix())
          .writes(group.subSgt().x())
          .writes(group.subSgt().y());
    }
    for (Job job : createJobs(groups)) {
      String suffix = job.formatIdSuffix();
      double seismogramSeconds = job.getWork() * SEISMOGRAM_WORK_FRACTION;
      TaskBuilder synthesisTask =
          addSynthesisTask(workflow, "seismogram", job, suffix).work(seismogramSeconds);
      FileBuilder seismogram = addResultFile(workflow, "seis" + suffix, SEISMOGRAM_BYTES);
      synthesisTask.writes(seismogram);
      workflow
          .task("peak_calc" + suffix)
          .type("peak_calc")
          .work(job.getWork() - seismogramSeconds)
          .reads(seismogram)
          .writes(addResultFile(workflow, "peak" + suffix, PEAK_BYTES));
    }
    return workflow;
  }

  private static List<RuptureGroup> createGroups(WorkflowBuilder workflow, List<Rupture> ruptures) {
    List<RuptureGroup> groups = new ArrayList<>();
    for (Rupture rupture : ruptures) {
      int ruptureIndex = groups.size();
      groups.add(
          new RuptureGroup(
              ruptureIndex,
              rupture,
              Tensor.declareFiles(workflow, "subsgt-" + ruptureIndex, rupture.getSubSgtBytes())));
    }
    return groups;
  }

  private List<Job> createJobs(List<RuptureGroup> groups) {
    List<Job> groupedJobs = new ArrayList<>();
    for (RuptureGroup group : groups) {
      for (int variationIndex = 0;
          variationIndex < group.rupture().getVariationCount();
          variationIndex++) {
        groupedJobs.add(new Job(group, variationIndex));
      }
    }
    return Arrays.stream(order.createPermutation(groupedJobs.size()))
        .mapToObj(groupedJobs::get)
        .toList();
  }

  private static TaskBuilder addSynthesisTask(
      WorkflowBuilder workflow, String type, Job job, String suffix) {
    RuptureGroup group = job.group();
    return workflow
        .task(type + suffix)
        .type(type)
        .reads(group.subSgt().x())
        .reads(group.subSgt().y())
        .reads(workflow.file("var" + suffix, group.rupture().getVariationBytes()));
  }

  private FileBuilder addResultFile(WorkflowBuilder workflow, String id, long bytes) {
    return workflow.file(id, bytes).deliverTo(homeSiteId);
  }
}
