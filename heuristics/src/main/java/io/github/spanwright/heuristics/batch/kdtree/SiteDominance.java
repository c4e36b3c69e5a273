package io.github.spanwright.heuristics.batch.kdtree;

import io.github.spanwright.heuristics.batch.scoring.ReadyTimeTerms;
import java.util.Arrays;

/**
 * The dominance relation between sites: site A dominates site B if A's delays are no greater than
 * B's for every task in the subtree of a {@link KdTreeNode}. Two sites behind equal links have
 * equal delays for each task, which the delay ranges cannot express.
 */
final class SiteDominance {
  static final int MAX_SITE_COUNT = Long.SIZE;

  /** The empty relation, which needs no memory. */
  static final SiteDominance UNKNOWN = new SiteDominance(0);

  /** For each site, a bit mask of the sites that dominate it. */
  private final long[] dominatorMasks;

  /** Creates the full relation, which holds for an empty set of tasks. */
  SiteDominance(int siteCount) {
    dominatorMasks = new long[siteCount];
    Arrays.fill(dominatorMasks, -1);
  }

  boolean dominates(int siteIndex, int otherSiteIndex) {
    return otherSiteIndex < dominatorMasks.length
        && (dominatorMasks[otherSiteIndex] & 1L << siteIndex) != 0;
  }

  /** Retains the pairs that also hold for one more task. */
  void includeTask(ReadyTimeTerms terms, int[] sites, long[] delays) {
    if (this == UNKNOWN) {
      return;
    }
    for (int otherSiteIndex : sites) {
      for (int siteIndex : sites) {
        setDominance(
            siteIndex,
            otherSiteIndex,
            dominates(siteIndex, otherSiteIndex)
                && terms.hasNoGreaterDelays(siteIndex, delays, otherSiteIndex, delays));
      }
    }
  }

  /** Recomputes, from the leaf's ranges, the pairs of a site whose delays changed. */
  void updateSite(ReadyTimeTerms terms, int[] sites, int changedSiteIndex, KdTreeNode leaf) {
    if (this == UNKNOWN) {
      return;
    }
    for (int siteIndex : sites) {
      setDominance(
          siteIndex,
          changedSiteIndex,
          terms.hasNoGreaterDelays(siteIndex, leaf.maxDelays, changedSiteIndex, leaf.minDelays));
      setDominance(
          changedSiteIndex,
          siteIndex,
          terms.hasNoGreaterDelays(changedSiteIndex, leaf.maxDelays, siteIndex, leaf.minDelays));
    }
  }

  private void setDominance(int siteIndex, int otherSiteIndex, boolean dominates) {
    dominatorMasks[otherSiteIndex] =
        dominates
            ? dominatorMasks[otherSiteIndex] | 1L << siteIndex
            : dominatorMasks[otherSiteIndex] & ~(1L << siteIndex);
  }

  void intersect(SiteDominance first, SiteDominance second) {
    for (int siteIndex = 0; siteIndex < dominatorMasks.length; siteIndex++) {
      dominatorMasks[siteIndex] =
          first.dominatorMasks[siteIndex] & second.dominatorMasks[siteIndex];
    }
  }
}
