package io.github.spanwright.heuristics.streaming.bound;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.streaming.FrameCosts;
import java.util.HashMap;
import java.util.Map;

/** Lazily creates and caches the incoming and outgoing {@link SiteCut} of each site. */
public final class SiteCutCache {
  private final Problem problem;
  private final FrameCosts frameCosts;
  private final Map<Integer, SiteCut> incomingCuts = new HashMap<>();
  private final Map<Integer, SiteCut> outgoingCuts = new HashMap<>();

  public SiteCutCache(Problem problem, FrameCosts frameCosts) {
    this.problem = problem;
    this.frameCosts = frameCosts;
  }

  public SiteCut getIncomingCut(int siteIndex) {
    Adjacency incoming = problem.platform().getNetwork().getIncomingChannels();
    return incomingCuts.computeIfAbsent(
        siteIndex, key -> new SiteCut(problem, frameCosts, incoming.toArray(key)));
  }

  public SiteCut getOutgoingCut(int siteIndex) {
    Adjacency outgoing = problem.platform().getNetwork().getOutgoingChannels();
    return outgoingCuts.computeIfAbsent(
        siteIndex, key -> new SiteCut(problem, frameCosts, outgoing.toArray(key)));
  }
}
