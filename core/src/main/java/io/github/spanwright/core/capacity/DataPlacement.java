package io.github.spanwright.core.capacity;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** The placement of tasks under one data plan, which determines the file transfers. Single-use. */
final class DataPlacement {
  private final Problem problem;
  private final Workflow workflow;
  private final ChainFamilyPartition families;
  private final BitSet gridTasks;
  private final BitSet recomputedTasks;
  private final IntPredicate usesAllSites;

  /** The last file for which each family was counted. */
  private final int[] lastCountedFile;

  /**
   * Creates a placement; tasks in neither set run at the home site.
   *
   * @param recomputedTasks the tasks that run only as part of the readers of their files
   * @param usesAllSites whether a family uses all sites
   */
  DataPlacement(
      Problem problem,
      ChainFamilyPartition families,
      BitSet gridTasks,
      BitSet recomputedTasks,
      IntPredicate usesAllSites) {
    this.problem = problem;
    this.families = families;
    this.gridTasks = gridTasks;
    this.recomputedTasks = recomputedTasks;
    this.usesAllSites = usesAllSites;
    workflow = problem.workflow();
    lastCountedFile = new int[families.getFamilyCount()];
    Arrays.fill(lastCountedFile, -1);
  }

  Requirement computeRequirement(DataPlan plan, int siteCount) {
    double gridCpuSeconds = 0;
    double homeCpuSeconds = 0;
    for (int taskIndex = 0; taskIndex < workflow.getTaskCount(); taskIndex++) {
      double cpuSeconds = workflow.work(taskIndex) * workflow.cores(taskIndex);
      if (recomputedTasks.get(taskIndex)) {
        gridCpuSeconds += cpuSeconds * (double) countRecomputations(taskIndex);
      } else if (gridTasks.get(taskIndex)) {
        gridCpuSeconds += cpuSeconds;
      } else {
        homeCpuSeconds += cpuSeconds;
      }
    }
    double bytesSent = 0;
    double bytesPerExtraSite = 0;
    double bytesReturned = 0;
    for (int fileIndex = 0; fileIndex < workflow.getFileCount(); fileIndex++) {
      double bytes = (double) workflow.bytes(fileIndex);
      int writerIndex = workflow.getWriterIndex(fileIndex);
      boolean writtenOnGrid =
          writerIndex != Workflow.NO_WRITER
              && (gridTasks.get(writerIndex) || recomputedTasks.get(writerIndex));
      int targetSiteCount = writtenOnGrid ? siteCount - 1 : siteCount;
      int requestingSiteCount =
          writtenOnGrid && recomputedTasks.get(writerIndex) ? 0 : countRequestingSites(fileIndex);
      bytesSent += bytes * Math.min(requestingSiteCount, targetSiteCount);
      bytesPerExtraSite += requestingSiteCount > targetSiteCount ? bytes : 0;
      bytesReturned += writtenOnGrid && isRequiredAtHome(fileIndex) ? bytes : 0;
    }
    return new Requirement(
        plan,
        gridTasks.cardinality(),
        gridCpuSeconds,
        homeCpuSeconds,
        bytesSent,
        bytesPerExtraSite,
        bytesReturned,
        computeCriticalPathSeconds());
  }

  /**
   * Returns the critical path length in seconds. Tasks at the home site count as zero, because its
   * CPUs are not modeled.
   */
  private double computeCriticalPathSeconds() {
    double[] endSeconds = new double[workflow.getTaskCount()];
    double maxSeconds = 0;
    for (int position = 0; position < endSeconds.length; position++) {
      int taskIndex = workflow.getLevels().getValue(position);
      double startSeconds =
          workflow.parents().stream(taskIndex)
              .mapToDouble(parentIndex -> endSeconds[parentIndex])
              .max()
              .orElse(0);
      endSeconds[taskIndex] =
          startSeconds
              + (gridTasks.get(taskIndex) || recomputedTasks.get(taskIndex)
                  ? workflow.work(taskIndex)
                  : 0);
      maxSeconds = Math.max(maxSeconds, endSeconds[taskIndex]);
    }
    return maxSeconds;
  }

  private long countRecomputations(int writerIndex) {
    return workflow.outputs().stream(writerIndex)
        .flatMap(workflow.readers()::stream)
        .filter(gridTasks::get)
        .map(families::getChainIndex)
        .distinct()
        .count();
  }

  /**
   * Counts the sites that need the file, besides its writer's, given an unlimited number of sites.
   */
  private int countRequestingSites(int fileIndex) {
    Adjacency readers = workflow.readers();
    int writerIndex = workflow.getWriterIndex(fileIndex);
    int writerChainIndex =
        writerIndex == Workflow.NO_WRITER ? -1 : families.getChainIndex(writerIndex);
    int requestingSiteCount = 0;
    boolean hasRecomputedReader = false;
    for (int i = readers.getStart(fileIndex); i < readers.getEnd(fileIndex); i++) {
      int readerIndex = readers.getValue(i);
      int familyIndex = families.getFamilyIndex(readerIndex);
      hasRecomputedReader |= recomputedTasks.get(readerIndex);
      if (gridTasks.get(readerIndex)
          && families.getChainIndex(readerIndex) != writerChainIndex
          && lastCountedFile[familyIndex] != fileIndex) {
        if (families.isShared(fileIndex) && usesAllSites.test(familyIndex)) {
          return Integer.MAX_VALUE;
        }
        lastCountedFile[familyIndex] = fileIndex;
        requestingSiteCount++;
      }
    }
    // A recomputation reads the private input of the job that it is part of (Espinosa, section
    // 6.6).
    return hasRecomputedReader && requestingSiteCount == 0
        ? Integer.MAX_VALUE
        : requestingSiteCount;
  }

  private boolean isRequiredAtHome(int fileIndex) {
    return problem.deliverTo(fileIndex) != Problem.NOWHERE
        || workflow.readers().stream(fileIndex)
            .anyMatch(taskIndex -> !gridTasks.get(taskIndex) && !recomputedTasks.get(taskIndex));
  }
}
