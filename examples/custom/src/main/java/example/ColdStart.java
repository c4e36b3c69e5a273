package example;

import io.github.spanwright.core.model.Channel;
import io.github.spanwright.core.model.CostModel;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Site;
import io.github.spanwright.core.model.Task;

/**
 * A cost model that adds a container startup time to each task at the site "cloud", and divides
 * transfer sizes by a compression ratio.
 */
record ColdStart(double startSeconds, double compression) implements CostModel {
  @Override
  public double runSeconds(Task task, double work, Site site, Pool pool) {
    return work / pool.speed() + (site.id().equals("cloud") ? startSeconds : 0);
  }

  @Override
  public double sendSeconds(long bytes, Channel channel) {
    return bytes / compression / channel.link().bandwidth();
  }
}
