package io.github.spanwright.core.model;

import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/**
 * A cost model in which times are proportional to work and bytes, with speeds and bandwidths that
 * may differ from the platform's. Heuristics and bounds use the linearity for pruning.
 *
 * @param speed the seconds of work per second for a host of a pool
 * @param bandwidth the bytes per second of a channel
 */
public record LinearCostModel(
    ToDoubleBiFunction<Site, Pool> speed, ToDoubleFunction<Channel> bandwidth)
    implements CostModel {

  static final LinearCostModel STANDARD =
      new LinearCostModel((site, pool) -> pool.speed(), channel -> channel.link().bandwidth());

  @Override
  public double runSeconds(Task task, double work, Site site, Pool pool) {
    return work / speed.applyAsDouble(site, pool);
  }

  @Override
  public double sendSeconds(long bytes, Channel channel) {
    return bytes / bandwidth.applyAsDouble(channel);
  }
}
