package io.github.spanwright.core.internal.bound;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.Progress;

/**
 * The site that exclusively stores the most input bytes, and its minimum cut to the other hosts.
 *
 * @param uplink the cut that a file of the site crosses if any of its readers runs elsewhere
 */
public record PrimaryInputSite(Problem problem, int site, ChannelCut uplink) {
  public static final int NO_SITE = -1;

  public static PrimaryInputSite of(Problem problem) {
    Workflow workflow = problem.workflow();
    long[] bytesBySite = new long[problem.platform().getSiteCount()];
    int primarySiteIndex = problem.platform().home();
    for (int fileIndex = 0; fileIndex < workflow.getFileCount(); fileIndex++) {
      Progress.throwIfInterrupted();
      int siteIndex = findOnlyReplicaSite(problem, fileIndex);
      if (siteIndex != NO_SITE && workflow.readers().getRowSize(fileIndex) > 0) {
        bytesBySite[siteIndex] += workflow.bytes(fileIndex);
        primarySiteIndex =
            bytesBySite[siteIndex] > bytesBySite[primarySiteIndex] ? siteIndex : primarySiteIndex;
      }
    }
    ChannelCut uplink =
        bytesBySite[primarySiteIndex] > 0
            ? SiteMinCut.computeCut(problem, primarySiteIndex, true)
            : ChannelCut.createOutgoing(problem, primarySiteIndex);
    return new PrimaryInputSite(problem, primarySiteIndex, uplink);
  }

  public static int findOnlyReplicaSite(Problem problem, int fileIndex) {
    Adjacency replicas = problem.getReplicaSites();
    return replicas.getRowSize(fileIndex) == 1
        ? replicas.getValue(replicas.getStart(fileIndex))
        : NO_SITE;
  }

  /** Returns the file's load on the uplink; 0 if it has a replica elsewhere. */
  public double computeUplinkLoad(int fileIndex) {
    return findOnlyReplicaSite(problem, fileIndex) == site
        ? uplink.computeLoad(problem.workflow().bytes(fileIndex))
        : 0;
  }

  /** Returns the uplink load of the task's inputs, each split evenly among its readers. */
  public double computeTaskUplinkLoad(int taskIndex) {
    Workflow workflow = problem.workflow();
    Adjacency inputs = workflow.inputs();
    double taskLoad = 0;
    for (int i = inputs.getStart(taskIndex); i < inputs.getEnd(taskIndex); i++) {
      taskLoad +=
          computeUplinkLoad(inputs.getValue(i)) / workflow.readers().getRowSize(inputs.getValue(i));
    }
    return ResourceCapacity.roundSumDown(taskLoad, inputs.getRowSize(taskIndex));
  }
}
