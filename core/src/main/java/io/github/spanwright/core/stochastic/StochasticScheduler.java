package io.github.spanwright.core.stochastic;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Feasibility;
import io.github.spanwright.core.schedule.InfeasibleProblemException;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.core.schedule.SchedulingException;
import java.time.Duration;

/**
 * Runs a heuristic on times inflated by a {@link Caution}, then retimes its schedule under the
 * problem's cost model, in O(n log n). The result is valid for the original problem.
 *
 * @param name the name of the scheduler
 * @param heuristic the heuristic that plans
 * @param caution the inflation of times
 */
public record StochasticScheduler(String name, Scheduler heuristic, Caution caution)
    implements Scheduler {

  /**
   * Creates a scheduler named after the heuristic.
   *
   * @param heuristic the heuristic that plans
   * @param caution the inflation of times
   */
  public StochasticScheduler(Scheduler heuristic, Caution caution) {
    this("cautious " + heuristic.name(), heuristic, caution);
  }

  @Override
  public Scheduler withTimeLimit(Duration limit) {
    return new StochasticScheduler(name, heuristic.withTimeLimit(limit), caution);
  }

  @Override
  public Schedule schedule(Problem problem, Progress progress) {
    caution.deviations().requireKnownNames(problem.platform());
    Problem inflatedProblem = problem.withCostModel(caution.wrap(problem.getCosts().getModel()));
    try {
      return new ScheduleRetimer(heuristic.schedule(inflatedProblem, progress), problem)
          .retimeSchedule(name);
    } catch (InfeasibleProblemException e) {
      Feasibility.requireFeasible(problem);
      throw new SchedulingException(
          "with the times that caution increases, "
              + e.getMessage()
              + "; reduce the option caution");
    }
  }
}
