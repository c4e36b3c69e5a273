package io.github.spanwright.core.stochastic;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Channel;
import io.github.spanwright.core.model.CostModel;
import io.github.spanwright.core.model.LinearCostModel;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Site;
import io.github.spanwright.core.model.Task;

/**
 * Stochastic scheduling, after Schopf and Berman (SC 1999): each time is planned as its mean plus
 * {@code k} standard deviations, so resources with more variance receive less work.
 *
 * @param k the number of standard deviations; 0 plans on the means, 2 on about the 98th percentile
 * @param deviations the variability of sites and links
 */
public record Caution(double k, Deviations deviations) {
  private static final double MAX_K = 100;

  /**
   * Validates {@code k}.
   *
   * @param k the number of standard deviations
   * @param deviations the variability of sites and links
   * @throws BadInputException if {@code k} is not from 0 to 100
   */
  public Caution {
    requireValidK(k);
  }

  /**
   * {@return {@code k} after a range check}
   *
   * @param k a number of standard deviations
   * @throws BadInputException if {@code k} is not from 0 to 100
   */
  public static double requireValidK(double k) {
    if (!(k >= 0 && k <= MAX_K)) {
      throw new BadInputException("caution must be from 0 to 100 deviations, not " + k);
    }
    return k;
  }

  /**
   * {@return the model of the inflated times} A {@link LinearCostModel} stays linear, so heuristics
   * can still prune. Latencies and per-file overheads are unchanged.
   *
   * @param meanModel the model of the mean times
   */
  public CostModel wrap(CostModel meanModel) {
    if (meanModel instanceof LinearCostModel linearModel) {
      return new LinearCostModel(
          (site, pool) ->
              linearModel.speed().applyAsDouble(site, pool) / computeInflationFactor(site),
          channel ->
              linearModel.bandwidth().applyAsDouble(channel) / computeInflationFactor(channel));
    }
    return new CostModel() {
      @Override
      public double runSeconds(Task task, double work, Site site, Pool pool) {
        return meanModel.runSeconds(task, work, site, pool) * computeInflationFactor(site);
      }

      @Override
      public double sendSeconds(long bytes, Channel channel) {
        return meanModel.sendSeconds(bytes, channel) * computeInflationFactor(channel);
      }
    };
  }

  private double computeInflationFactor(Site site) {
    return 1 + k * deviations.getCoefficient(site);
  }

  private double computeInflationFactor(Channel channel) {
    return 1 + k * deviations.getCoefficient(channel);
  }
}
