package io.github.spanwright.simulation.policy.execution;

import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import java.util.stream.IntStream;

/**
 * A schedule of some or all tasks of a run, with mappings from its task, file and host indexes to
 * those of the run. Site and channel indexes are the same in both.
 */
public final class PartialSchedule {
  final Schedule schedule;

  /** The simulation time that corresponds to time 0 of the schedule. */
  final long originMicros;

  final int[] taskIndexes;
  final int[] fileIndexes;
  final int[] hostIndexes;

  public PartialSchedule(
      Schedule schedule,
      long originMicros,
      int[] taskIndexes,
      int[] fileIndexes,
      int[] hostIndexes) {
    ScheduleValidator.validate(schedule);
    this.schedule = schedule;
    this.originMicros = originMicros;
    this.taskIndexes = taskIndexes;
    this.fileIndexes = fileIndexes;
    this.hostIndexes = hostIndexes;
  }

  static PartialSchedule fromCompleteSchedule(Schedule schedule) {
    Workflow workflow = schedule.problem().workflow();
    return new PartialSchedule(
        schedule,
        0,
        IntStream.range(0, workflow.getTaskCount()).toArray(),
        IntStream.range(0, workflow.getFileCount()).toArray(),
        IntStream.range(0, schedule.problem().platform().getHostCount()).toArray());
  }
}
