package io.github.spanwright.heuristics.bound;

import io.github.spanwright.core.bound.HostWeights;
import io.github.spanwright.core.bound.LowerBound;
import io.github.spanwright.core.internal.bound.ChannelCut;
import io.github.spanwright.core.internal.bound.PrimaryInputSite;
import io.github.spanwright.core.internal.bound.ResourceCapacity;
import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.heuristics.bound.prices.PoolDemands;
import io.github.spanwright.heuristics.bound.prices.ResourceDemands;
import io.github.spanwright.heuristics.bound.prices.SmoothedDualSolver;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A relaxation that couples hosts and links. Besides host time, a task at a site uses the site's
 * incoming links for its inputs, its outgoing links for its delivered outputs, and the uplink of
 * the primary input site. A file needs to cross each cut only once, so its load is divided evenly
 * among its readers.
 */
final class HostAndLinkDemands implements ResourceDemands {
  private static final int LAYER_COUNT = 4;
  private static final int TASK_SAMPLE_SIZE = 4096;

  /**
   * The relaxation is skipped unless the estimated utilization of some cut exceeds this fraction.
   */
  private static final double MIN_LINK_UTILIZATION = 0.7;

  private final PrimaryInputSite primaryInputSite;
  private final Problem problem;
  private final Workflow workflow;
  private final Platform platform;
  private final PoolDemands poolDemands;
  private final int[] computeSiteIndexes;

  /** The incoming and the outgoing cut of each compute site, followed by the uplink. */
  private final List<ChannelCut> cuts = new ArrayList<>();

  private final List<ResourceCapacity> resources;
  private final int[] layout;

  HostAndLinkDemands(PrimaryInputSite primaryInputSite) {
    this.primaryInputSite = primaryInputSite;
    problem = primaryInputSite.problem();
    workflow = problem.workflow();
    platform = problem.platform();
    poolDemands = new PoolDemands(problem);
    computeSiteIndexes = platform.getComputeSiteIndexes();
    int poolCount = poolDemands.getOptionCount();
    layout = new int[LAYER_COUNT * poolCount];
    for (int siteIndex : computeSiteIndexes) {
      for (int poolIndex = platform.getFirstPoolIndex(siteIndex);
          poolIndex < platform.getFirstPoolIndex(siteIndex + 1);
          poolIndex++) {
        layout[poolIndex] = poolIndex;
        layout[poolCount + poolIndex] = poolCount + cuts.size();
        layout[2 * poolCount + poolIndex] = poolCount + cuts.size() + 1;
        layout[3 * poolCount + poolIndex] = poolCount + 2 * computeSiteIndexes.length;
      }
      cuts.add(ChannelCut.createIncoming(problem, siteIndex));
      cuts.add(ChannelCut.createOutgoing(problem, siteIndex));
    }
    cuts.add(primaryInputSite.uplink());
    resources = new ArrayList<>(poolDemands.getResources());
    cuts.forEach(cut -> resources.add(cut.getTotalCapacity()));
  }

  /**
   * Returns whether the pools, two cuts per compute site and the uplink are within the dual
   * solver's resource limit.
   */
  static boolean fitsDualSolver(Platform platform) {
    return platform.getPoolCount() + 2 * platform.getComputeSiteIndexes().length
        < SmoothedDualSolver.MAX_RESOURCE_COUNT;
  }

  /** Returns the maximum of {@code bound} and the bound of this relaxation. */
  LowerBound tightenBound(LowerBound bound, HostWeights weights) {
    if (!hasCongestedLinks(bound.micros(), weights)) {
      return bound;
    }
    double[] duals = LpRelaxation.solveDuals(this, SmoothedDualSolver.estimateDuals(this));
    long boundMicros = LpRelaxation.computeBoundMicros(this, duals);
    int bottleneckIndex =
        IntStream.range(getOptionCount(), duals.length)
            .boxed()
            .max(
                Comparator.comparingDouble(
                    resourceIndex ->
                        duals[resourceIndex]
                            * resources.get(resourceIndex).computeLoadBy(boundMicros)))
            .orElseThrow();
    String bottleneckDescription =
        "the hosts together with " + cuts.get(bottleneckIndex - getOptionCount()).getDescription();
    return bound.max(new LowerBound(boundMicros, bottleneckDescription));
  }

  /**
   * Returns whether some cut's utilization up to {@code boundMicros} would exceed {@code
   * MIN_LINK_UTILIZATION} if each task were split among the hosts in proportion to {@code weights}.
   */
  private boolean hasCongestedLinks(long boundMicros, HostWeights weights) {
    double[] loads = new double[resources.size()];
    double[] demands = new double[layout.length];
    double[] poolWeights = new double[getOptionCount()];
    int stride = 1 + getTaskCount() / TASK_SAMPLE_SIZE;
    for (int taskIndex = 0; taskIndex < getTaskCount(); taskIndex += stride) {
      fillDemands(taskIndex, demands);
      double totalWeight = Double.MIN_NORMAL;
      for (int poolIndex = 0; poolIndex < poolWeights.length; poolIndex++) {
        poolWeights[poolIndex] =
            Double.isFinite(demands[poolIndex])
                ? weights.getWeight(poolIndex) * resources.get(poolIndex).rate()
                : 0;
        totalWeight += poolWeights[poolIndex];
      }
      for (int demandIndex = poolWeights.length; demandIndex < demands.length; demandIndex++) {
        loads[layout[demandIndex]] +=
            stride
                * demands[demandIndex]
                * (poolWeights[demandIndex % poolWeights.length] / totalWeight);
      }
    }
    return IntStream.range(0, loads.length)
        .anyMatch(
            resourceIndex ->
                loads[resourceIndex]
                    > MIN_LINK_UTILIZATION
                        * resources.get(resourceIndex).computeLoadBy(boundMicros));
  }

  @Override
  public int getTaskCount() {
    return poolDemands.getTaskCount();
  }

  @Override
  public int getOptionCount() {
    return poolDemands.getOptionCount();
  }

  @Override
  public List<ResourceCapacity> getResources() {
    return resources;
  }

  @Override
  public int[] getLayout() {
    return layout;
  }

  @Override
  public void fillDemands(int taskIndex, double[] demands) {
    poolDemands.fillDemands(taskIndex, demands);
    int poolCount = getOptionCount();
    // If the primary input site has no hosts, the uplink load is independent of the assignment and
    // the cut bound covers it.
    double uplinkLoad =
        platform.getHostCount(primaryInputSite.site()) > 0
            ? primaryInputSite.computeTaskUplinkLoad(taskIndex)
            : 0;
    for (int sitePosition = 0; sitePosition < computeSiteIndexes.length; sitePosition++) {
      int siteIndex = computeSiteIndexes[sitePosition];
      double incomingLoad = computeIncomingLoad(taskIndex, siteIndex, cuts.get(2 * sitePosition));
      double outgoingLoad =
          computeOutgoingLoad(taskIndex, siteIndex, cuts.get(2 * sitePosition + 1));
      for (int poolIndex = platform.getFirstPoolIndex(siteIndex);
          poolIndex < platform.getFirstPoolIndex(siteIndex + 1);
          poolIndex++) {
        demands[poolCount + poolIndex] = incomingLoad;
        demands[2 * poolCount + poolIndex] = outgoingLoad;
        demands[3 * poolCount + poolIndex] = siteIndex == primaryInputSite.site() ? 0 : uplinkLoad;
      }
    }
  }

  private double computeIncomingLoad(int taskIndex, int siteIndex, ChannelCut incomingCut) {
    Adjacency inputs = workflow.inputs();
    double load = 0;
    for (int i = inputs.getStart(taskIndex); i < inputs.getEnd(taskIndex); i++) {
      int fileIndex = inputs.getValue(i);
      if (!canBeLocal(fileIndex, siteIndex)) {
        load +=
            incomingCut.computeLoad(workflow.bytes(fileIndex))
                / workflow.readers().getRowSize(fileIndex);
      }
    }
    return ResourceCapacity.roundSumDown(load, inputs.getRowSize(taskIndex));
  }

  private boolean canBeLocal(int fileIndex, int siteIndex) {
    Adjacency replicas = problem.getReplicaSites();
    for (int i = replicas.getStart(fileIndex); i < replicas.getEnd(fileIndex); i++) {
      if (replicas.getValue(i) == siteIndex) {
        return true;
      }
    }
    int writerIndex = workflow.getWriterIndex(fileIndex);
    return writerIndex != Workflow.NO_WRITER
        && problem.getCosts().isSiteAllowed(writerIndex, siteIndex);
  }

  private double computeOutgoingLoad(int taskIndex, int siteIndex, ChannelCut outgoingCut) {
    Adjacency outputs = workflow.outputs();
    double load = 0;
    for (int i = outputs.getStart(taskIndex); i < outputs.getEnd(taskIndex); i++) {
      int targetSiteIndex = problem.deliverTo(outputs.getValue(i));
      load +=
          targetSiteIndex == Problem.NOWHERE || targetSiteIndex == siteIndex
              ? 0
              : outgoingCut.computeLoad(workflow.bytes(outputs.getValue(i)));
    }
    return ResourceCapacity.roundSumDown(load, outputs.getRowSize(taskIndex));
  }
}
