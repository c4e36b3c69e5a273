package io.github.spanwright.heuristics.batch.matrix;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.heuristics.batch.StandardRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A tournament tree over all pools. A commit changes one pool, so a round reevaluates only the
 * O(log pools) nodes above it.
 */
final class PoolTournamentTree {
  private final Platform platform;
  private final StandardRule rule;
  private final TournamentNode[] leaves;

  /** Children come before their parents. */
  private final List<TournamentNode> innerNodes = new ArrayList<>();

  private final List<TournamentNode> staleNodes = new ArrayList<>();
  private final TournamentNode root;

  PoolTournamentTree(Platform platform, StandardRule rule, int rowCount) {
    this.platform = platform;
    this.rule = rule;
    leaves = new TournamentNode[platform.getPoolCount()];
    Arrays.setAll(
        leaves,
        poolIndex ->
            new TournamentNode(
                rowCount, rule == StandardRule.SUFFERAGE && platform.pool(poolIndex).count() > 1));
    root = buildSubtree(0, leaves.length);
  }

  /** Groups the pools of each site first, because XSufferage compares only different sites. */
  private TournamentNode buildSubtree(int fromPoolIndex, int toPoolIndex) {
    if (toPoolIndex - fromPoolIndex == 1) {
      return leaves[fromPoolIndex];
    }
    boolean isSingleSite =
        platform.getSiteOfPool(fromPoolIndex) == platform.getSiteOfPool(toPoolIndex - 1);
    int middle = (fromPoolIndex + toPoolIndex) >>> 1;
    if (!isSingleSite) {
      int siteIndex = platform.getSiteOfPool(middle);
      middle =
          platform.getFirstPoolIndex(
              platform.getFirstPoolIndex(siteIndex) > fromPoolIndex ? siteIndex : siteIndex + 1);
    }
    boolean tracksSecondBest =
        rule == StandardRule.SUFFERAGE || (rule == StandardRule.XSUFFERAGE && !isSingleSite);
    TournamentNode node =
        new TournamentNode(
            buildSubtree(fromPoolIndex, middle),
            buildSubtree(middle, toPoolIndex),
            tracksSecondBest);
    innerNodes.add(node);
    return node;
  }

  TournamentNode getLeaf(int poolIndex) {
    return leaves[poolIndex];
  }

  TournamentNode getRoot() {
    return root;
  }

  /** Collects the ancestors of stale leaves, for {@link #evaluateStaleNodes}. */
  void collectStaleNodes() {
    staleNodes.clear();
    for (TournamentNode node : innerNodes) {
      if (node.updateStaleness()) {
        staleNodes.add(node);
      }
    }
  }

  void evaluateStaleNodes(int fromRowIndex, int toRowIndex) {
    for (TournamentNode node : staleNodes) {
      node.evaluateRows(fromRowIndex, toRowIndex);
    }
  }

  void evaluateAllNodes(int fromRowIndex, int toRowIndex) {
    for (TournamentNode node : innerNodes) {
      node.evaluateRows(fromRowIndex, toRowIndex);
    }
  }

  void moveRow(int sourceRowIndex, int targetRowIndex) {
    for (TournamentNode leaf : leaves) {
      leaf.moveRow(sourceRowIndex, targetRowIndex);
    }
    for (TournamentNode node : innerNodes) {
      node.moveRow(sourceRowIndex, targetRowIndex);
    }
  }
}
