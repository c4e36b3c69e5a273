package io.github.spanwright.core.internal.bound;

import io.github.spanwright.core.model.Costs;
import io.github.spanwright.core.model.Network;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.alg.flow.DinicMFImpl;
import org.jgrapht.graph.SimpleDirectedWeightedGraph;

/** Computes the minimum cut between one site and the hosts of all other sites. */
public final class SiteMinCut {
  private static final int SINK_VERTEX = -1;

  private SiteMinCut() {}

  /** Returns the cut for outgoing or incoming flow; incoming flow uses the reversed network. */
  public static ChannelCut computeCut(Problem problem, int siteIndex, boolean outward) {
    Platform platform = problem.platform();
    Network network = platform.getNetwork();
    Costs costs = problem.getCosts();
    IntUnaryOperator tail = outward ? network::getSourceIndex : network::getTargetIndex;
    IntUnaryOperator head = outward ? network::getTargetIndex : network::getSourceIndex;
    int channelCount = network.getChannelCount();
    double infiniteCapacity =
        2 * IntStream.range(0, channelCount).mapToDouble(costs::getBandwidth).sum() + 1;
    Graph<Integer, Integer> graph = new SimpleDirectedWeightedGraph<>(null, null);
    IntStream.range(SINK_VERTEX, network.getNodeCount()).forEach(graph::addVertex);
    for (int channelIndex = 0; channelIndex < channelCount; channelIndex++) {
      graph.addEdge(tail.applyAsInt(channelIndex), head.applyAsInt(channelIndex), channelIndex);
      graph.setEdgeWeight(
          channelIndex,
          costs.isContended(channelIndex) ? costs.getBandwidth(channelIndex) : infiniteCapacity);
    }
    for (int otherSiteIndex : platform.getComputeSiteIndexes()) {
      if (otherSiteIndex != siteIndex) {
        graph.addEdge(otherSiteIndex, SINK_VERTEX, channelCount + otherSiteIndex);
        graph.setEdgeWeight(channelCount + otherSiteIndex, infiniteCapacity * (channelCount + 1));
      }
    }
    DinicMFImpl<Integer, Integer> maxFlowSolver = new DinicMFImpl<>(graph);
    maxFlowSolver.calculateMinCut(siteIndex, SINK_VERTEX);
    Set<Integer> sourcePartition = maxFlowSolver.getSourcePartition();
    // Excluding compute sites keeps the cut valid despite floating-point error in the flow.
    IntPredicate isOnSourceSide =
        nodeIndex ->
            nodeIndex == siteIndex
                || (sourcePartition.contains(nodeIndex)
                    && (nodeIndex >= platform.getSiteCount()
                        || platform.getHostCount(nodeIndex) == 0));
    int[] cutChannels =
        IntStream.range(0, channelCount)
            .filter(
                cutChannelIndex ->
                    isOnSourceSide.test(tail.applyAsInt(cutChannelIndex))
                        && !isOnSourceSide.test(head.applyAsInt(cutChannelIndex)))
            .toArray();
    return new ChannelCut(
        problem, cutChannels, (outward ? "from " : "to ") + platform.getSiteId(siteIndex));
  }
}
