package io.github.spanwright.heuristics.locality;

import java.util.List;

/**
 * Parameters of one {@link LocalityPass}. No single setting is best for all problems.
 *
 * @param amortizeTransfers whether the first transfer of a file is amortized over all its readers
 *     instead of the requesting family
 * @param inputWaitWeight the fraction of a site's wait for inputs that is added to its candidate's
 *     score: 1 selects the earliest start, 0 the earliest available site
 * @param prioritizeLongPaths whether a family with dependent tasks is ordered by decreasing path
 *     work and may be replicated to any idle site, instead of interleaving long and short paths at
 *     its current sites
 * @param siteFraction the fraction of the sites to use, in order of decreasing capacity
 */
record LocalityParameters(
    boolean amortizeTransfers,
    double inputWaitWeight,
    boolean prioritizeLongPaths,
    double siteFraction) {
  /**
   * The parameter sets in order of decreasing usefulness, because large problems use only the first
   * few.
   */
  static final List<LocalityParameters> PRESETS =
      List.of(
          new LocalityParameters(false, 1, false, 1),
          new LocalityParameters(false, 1, true, 1),
          new LocalityParameters(true, 1, true, 1),
          new LocalityParameters(false, 0.5, true, 1),
          new LocalityParameters(false, 1, true, 0.5),
          new LocalityParameters(true, 0, true, 1),
          new LocalityParameters(false, 1, true, 0.75),
          new LocalityParameters(false, 1, true, 0.25));
}
