package io.github.spanwright.simulation.policy.execution;

import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.simulation.grid.Grid;
import java.util.OptionalDouble;

/** Executes a fixed schedule without replanning. */
public final class ReplayPolicy extends ScheduleDrivenPolicy {
  private final Schedule plan;

  public ReplayPolicy(Grid grid, Schedule plan) {
    super(grid);
    if (!plan.problem().workflow().equals(grid.problem().workflow())
        || !plan.problem().platform().equals(grid.problem().platform())) {
      throw new IllegalArgumentException("the plan's workflow or platform differs from the grid's");
    }
    this.plan = plan;
  }

  @Override
  public void onStart() {
    executeSchedule(PartialSchedule.fromCompleteSchedule(plan));
  }

  @Override
  public boolean handlesDelivery() {
    return true;
  }

  @Override
  public OptionalDouble plannedMakespan() {
    return OptionalDouble.of(plan.makespan());
  }
}
