package io.github.spanwright.simulation.policy;

import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.core.schedule.SchedulingException;
import io.github.spanwright.simulation.grid.Grid;
import io.github.spanwright.simulation.policy.execution.ScheduleDrivenPolicy;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A policy that schedules subsets of the tasks during the run. Output files are sent as soon as
 * they exist.
 */
abstract class ReplanningPolicy extends ScheduleDrivenPolicy {
  final Scheduler scheduler;

  private final double plannedMakespan;

  ReplanningPolicy(Grid grid, Scheduler scheduler) {
    super(grid);
    this.scheduler = scheduler;
    plannedMakespan = scheduler.schedule(grid.problem()).makespan();
  }

  /**
   * Schedules the tasks on the available sites, or on all sites if that fails, and executes the
   * schedule.
   *
   * @return false, with no state changed, if the scheduler finds no feasible schedule
   */
  final boolean rescheduleTasks(ProjectedState projectedState, int[] taskIndexes) {
    ResidualProblemBuilder residualProblem =
        new ResidualProblemBuilder(grid, projectedState, taskIndexes);
    boolean allSitesUp =
        IntStream.range(0, grid.problem().platform().getSiteCount()).allMatch(grid::isUp);
    return tryExecuteSchedule(residualProblem, grid::isUp)
        || (!allSitesUp && tryExecuteSchedule(residualProblem, siteIndex -> true));
  }

  private boolean tryExecuteSchedule(
      ResidualProblemBuilder residualProblem, IntPredicate isSiteUsable) {
    try {
      executeSchedule(residualProblem.computeSchedule(scheduler, isSiteUsable));
      return true;
    } catch (SchedulingException e) {
      return false;
    }
  }

  /**
   * Submits the task to the scheduled site, or to any site if it cannot run there (for example,
   * because pilot leases are too short). The next schedule uses the actual site.
   */
  @Override
  protected final void submitTask(int taskIndex, int siteIndex) {
    if (grid.canRun(taskIndex, siteIndex)) {
      grid.submit(taskIndex, siteIndex);
    } else {
      grid.submit(taskIndex);
    }
  }

  /** Returns the makespan of the heuristic's schedule for the full problem, in seconds. */
  @Override
  public final OptionalDouble plannedMakespan() {
    return OptionalDouble.of(plannedMakespan);
  }
}
