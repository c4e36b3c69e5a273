package io.github.spanwright.core.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.github.spanwright.core.bound.LowerBound;
import io.github.spanwright.core.model.Host;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private final Schedule schedule =
      new ScheduleFixture()
          .withTask("wide", 6, 8, 1, 0)
          .withTask("first", 8, 12, 0)
          .withTask("second", 12, 15, 1)
          .build();

  private static Problem createSingleHostProblem(WorkflowBuilder workflow) {
    return Problem.of(workflow.build(), Platform.builder().site("s", Pool.of(1, 1)).build());
  }

  @Test
  void ordersPlacementsByDeclarationAndHostViewsByTime() {
    assertThat(schedule.placements())
        .extracting(placement -> placement.task().id())
        .containsExactly("first", "second", "wide", "pinned");
    assertThat(schedule.placementsOn(new Host("east", 0)))
        .extracting(placement -> placement.task().id())
        .containsExactly("wide", "first");
    assertThat(schedule.placementOf("wide").hosts())
        .containsExactly(new Host("east", 1), new Host("east", 0));
    assertThat(schedule.placementOf("pinned"))
        .extracting(Placement::site, Placement::start, Placement::end)
        .containsExactly("west", 5.0, 6.0);
  }

  @Test
  void ordersChannelTransfersByTime() {
    Schedule twoTransferSchedule =
        new ScheduleFixture()
            .withTransfer("in", "store", "east", 5, 6, 5, 7)
            .withTransfer("spare", "store", "east", 1, 2, 1, 3)
            .build();

    assertThat(twoTransferSchedule.transfersOn("hub", "east"))
        .extracting(transfer -> transfer.files().get(0).id())
        .containsExactly("spare", "in");
    assertThat(twoTransferSchedule.transfersOn("east", "hub"))
        .extracting(Transfer::from, Transfer::to, Transfer::bytes, Transfer::arrival)
        .containsExactly(tuple("east", "store", 20L, 20.0));
    assertThat(twoTransferSchedule.transfersOn("store", "west")).isEmpty();
  }

  @Test
  void computesBytesMovedAndUtilization() {
    assertThat(schedule.bytesMoved()).isEqualTo(40);
    assertThat(schedule.utilization())
        .isCloseTo((4 + 3 + 2 * 2 + 1) / (20.0 + 20 + 15), within(1e-12));
  }

  @Test
  void reportsZeroMetricsForEmptySchedule() {
    Schedule empty =
        new ScheduleBuilder(createSingleHostProblem(Workflow.builder("empty"))).build("none", 0);
    ScheduleValidator.validate(empty);

    assertThat(empty.makespan()).isZero();
    assertThat(empty.utilization()).isZero();
    assertThat(LowerBound.of(empty.problem()).gap(empty.makespan())).isZero();
  }

  @Test
  void preservesOrderOfZeroLengthTasks() {
    WorkflowBuilder workflow = Workflow.builder("zeros");
    workflow.task("long").work(5);
    workflow.task("a").work(0);
    workflow.task("b").work(0);
    long end = 5 * ScheduleFixture.MICROS_PER_SECOND;
    Schedule zeroLengthSchedule =
        new ScheduleBuilder(createSingleHostProblem(workflow))
            .addTask(0, 0, end, 0)
            .addTask(1, 0, 0, 0)
            .addTask(2, 0, 0, 0)
            .build("by hand", end);
    ScheduleValidator.validate(zeroLengthSchedule);

    assertThat(zeroLengthSchedule.placementsOn(new Host("s", 0)))
        .extracting(placement -> placement.task().id())
        .containsExactly("a", "b", "long");
  }
}
