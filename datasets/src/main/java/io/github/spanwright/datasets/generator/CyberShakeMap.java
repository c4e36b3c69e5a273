package io.github.spanwright.datasets.generator;

import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.TaskCounter;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.FileBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.TaskBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Generates a hazard map after Callaghan et al. (2011), with two workflows per geographic site. The
 * first computes a mesh and, in two parallel jobs, the SGT. The second is the three-stage
 * post-processing of {@link CyberShake}, whose results are delivered as zip files. Every task has
 * FLOP and I/O counts from tables 1 to 3 of that paper, proportional to its work.
 */
public final class CyberShakeMap {
  private static final int SGT_CORES = 400;
  private static final int MESH_CORES = 100;
  private static final double MESH_CPU_SECONDS = 150 * 3_600.0;
  private static final double SGT_WORKFLOW_CPU_SECONDS = 10_005 * 3_600.0;
  private static final double SGT_WORKFLOW_FLOP = 153.4e12;
  private static final long MESH_BYTES = 15_000_000_000L;
  private static final int FILES_PER_ZIP = 5_000;

  /** 2.07 PFLOP for 415,000 variations, of 175.12 s each. */
  private static final double POST_FLOP_PER_SECOND = 2.07e15 / 415_000 / 175.12;

  /** The mean run time and I/O volume of one type of post-processing task. */
  private enum Profile {
    EXTRACT(73.35, 175.40e6, 155.86e6),
    SEISMOGRAM(157.78, 547.16e6, 24e3),
    PEAK_CALC(17.34, 24e3, 214),
    ZIP_SEIS(265.73, 118.95e6, 101.05e6),
    ZIP_PEAK(195.80, 1.07e6, 2.26e6);

    private final double seconds;
    private final double bytesRead;
    private final double bytesWritten;

    Profile(double seconds, double bytesRead, double bytesWritten) {
      this.seconds = seconds;
      this.bytesRead = bytesRead;
      this.bytesWritten = bytesWritten;
    }
  }

  private final WorkflowBuilder builder = Workflow.builder("cybershake-map");
  private final String homeSiteId;
  private final int maxSiteHostCount;

  private CyberShakeMap(Platform platform) {
    homeSiteId = platform.getSiteId(platform.home());
    maxSiteHostCount =
        Arrays.stream(platform.getComputeSiteIndexes()).map(platform::getHostCount).max().orElse(1);
  }

  /**
   * Creates the workflow. A parallel task's core count is capped at the largest site's host count,
   * with its CPU time unchanged.
   */
  public static WorkflowBuilder createWorkflow(
      int siteCount, int ruptureCount, Platform platform, long seed) {
    CyberShakeMap generator = new CyberShakeMap(platform);
    CyberShake postProcessingGenerator =
        new CyberShake(generator.homeSiteId, GeneratedTaskOrder.createGrouped());
    for (int siteIndex = 0; siteIndex < siteCount; siteIndex++) {
      Workflow postProcessing =
          postProcessingGenerator
              .createStagedWorkflow(
                  RuptureGenerator.generateNoisy(ruptureCount, seed * siteCount + siteIndex))
              .build();
      GeneratorLimits.requireAtMost(
          (postProcessing.getTaskCount() + 5L) * siteCount,
          GeneratorLimits.MAX_TASK_COUNT,
          "tasks");
      generator.addSite("s" + siteIndex + "-", postProcessing);
    }
    return generator.builder;
  }

  private void addSite(String prefix, Workflow postProcessing) {
    List<FileBuilder> files =
        postProcessing.files().stream()
            .map(file -> builder.file(prefix + file.id(), file.bytes()))
            .toList();
    FileBuilder mesh = builder.file(prefix + "mesh", MESH_BYTES);
    addParallelTask(prefix, "mesh", MESH_CORES, MESH_CPU_SECONDS, 0, MESH_BYTES)
        .type("mesh")
        .writes(mesh);
    double cpuSeconds = (SGT_WORKFLOW_CPU_SECONDS - MESH_CPU_SECONDS) / 2;
    for (DataFile sgt : List.of(postProcessing.file("sgt-x"), postProcessing.file("sgt-y"))) {
      addParallelTask(prefix, sgt.id(), SGT_CORES, cpuSeconds, MESH_BYTES, sgt.bytes())
          .type("sgt")
          .reads(mesh)
          .writes(files.get(sgt.index()));
    }
    for (Task task : postProcessing.tasks()) {
      Profile profile = Profile.valueOf(task.type().toUpperCase(Locale.ROOT));
      TaskBuilder taskBuilder = addPostProcessingTask(prefix, task.id(), profile, task.work());
      task.inputs().forEach(file -> taskBuilder.reads(files.get(file.index())));
      task.outputs().forEach(file -> taskBuilder.writes(files.get(file.index())));
    }
    addZipTasks(prefix, Profile.ZIP_SEIS, findFilesByPrefix(postProcessing, "seis-", files));
    addZipTasks(prefix, Profile.ZIP_PEAK, findFilesByPrefix(postProcessing, "peak-", files));
  }

  private static List<FileBuilder> findFilesByPrefix(
      Workflow postProcessing, String idPrefix, List<FileBuilder> fileBuilders) {
    return postProcessing.files().stream()
        .filter(file -> file.id().startsWith(idPrefix))
        .map(file -> fileBuilders.get(file.index()))
        .toList();
  }

  private void addZipTasks(String prefix, Profile profile, List<FileBuilder> results) {
    for (int startIndex = 0; startIndex < results.size(); startIndex += FILES_PER_ZIP) {
      int fileCount = Math.min(FILES_PER_ZIP, results.size() - startIndex);
      double fillFraction = (double) fileCount / FILES_PER_ZIP;
      String id = getTypeName(profile) + "-" + startIndex / FILES_PER_ZIP;
      TaskBuilder zipTask =
          addPostProcessingTask(prefix, id, profile, profile.seconds * fillFraction);
      results.subList(startIndex, startIndex + fileCount).forEach(zipTask::reads);
      zipTask.writes(
          builder
              .file(prefix + id + ".zip", Math.round(profile.bytesWritten * fillFraction))
              .deliverTo(homeSiteId));
    }
  }

  private TaskBuilder addParallelTask(
      String prefix,
      String id,
      int requestedCoreCount,
      double cpuSeconds,
      long bytesRead,
      long bytesWritten) {
    int coreCount = Math.min(requestedCoreCount, maxSiteHostCount);
    return builder
        .task(prefix + id)
        .workflowId(prefix + "sgt")
        .cores(coreCount)
        .work(cpuSeconds / coreCount)
        .count(
            TaskCounter.FLOP, Math.rint(SGT_WORKFLOW_FLOP * cpuSeconds / SGT_WORKFLOW_CPU_SECONDS))
        .count(TaskCounter.BYTES_READ, (double) bytesRead)
        .count(TaskCounter.BYTES_WRITTEN, (double) bytesWritten);
  }

  private TaskBuilder addPostProcessingTask(
      String prefix, String id, Profile profile, double seconds) {
    double scaleFactor = seconds / profile.seconds;
    return builder
        .task(prefix + id)
        .workflowId(prefix + "post")
        .type(getTypeName(profile))
        .work(seconds)
        .count(TaskCounter.FLOP, Math.rint(POST_FLOP_PER_SECOND * seconds))
        .count(TaskCounter.BYTES_READ, Math.rint(profile.bytesRead * scaleFactor))
        .count(TaskCounter.BYTES_WRITTEN, Math.rint(profile.bytesWritten * scaleFactor));
  }

  private static String getTypeName(Profile profile) {
    return profile.name().toLowerCase(Locale.ROOT);
  }
}
