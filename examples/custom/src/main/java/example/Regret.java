package example;

import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.heuristics.HeuristicProvider;
import io.github.spanwright.heuristics.batch.BatchScheduler;
import io.github.spanwright.heuristics.batch.Completions;
import java.util.List;

/**
 * A batch heuristic that combines Max-Min and Sufferage, registered for all commands as {@code
 * regret}.
 */
public final class Regret implements HeuristicProvider {
  @Override
  public String name() {
    return "regret";
  }

  @Override
  public String summary() {
    return "the task that ends latest on its second-best host goes next";
  }

  @Override
  public List<String> options() {
    return List.of("window");
  }

  @Override
  public Scheduler create(Variant variant, long seed) {
    // A custom rule scores every task in every round; a window keeps the total time linear.
    return new BatchScheduler(
        variant.toString(), Regret::computePriority, variant.integer("window", 500, 1));
  }

  private static long computePriority(Completions completions) {
    return completions.secondBest() == Micros.NEVER ? Long.MAX_VALUE : completions.secondBest();
  }
}
