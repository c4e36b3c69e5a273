package io.github.spanwright.core.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleBuilder;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class RunTest {
  static final long MICROS_PER_SECOND = 1_000_000;

  /** Two tasks of 5 s on one host. The first reads 100 MB, and the second 80 MB, over 10 MB/s. */
  static Schedule createSchedule() {
    WorkflowBuilder workflow = Workflow.builder("two");
    workflow.task("a").work(5).reads(workflow.file("x", 100_000_000));
    workflow.task("b").work(5).reads(workflow.file("y", 80_000_000));
    Platform platform =
        Platform.builder()
            .site("home")
            .site("east", Pool.of(1, 1))
            .link("home", "east", 10e6)
            .build();
    var route = Objects.requireNonNull(platform.findRoute(0, 1));
    ScheduleBuilder builder = new ScheduleBuilder(Problem.of(workflow.build(), platform));
    builder
        .beginTransfer(route)
        .addFile(0)
        .addHop(0, 10 * MICROS_PER_SECOND)
        .addTask(0, 10 * MICROS_PER_SECOND, 15 * MICROS_PER_SECOND, 0);
    builder
        .beginTransfer(route)
        .addFile(1)
        .addHop(10 * MICROS_PER_SECOND, 18 * MICROS_PER_SECOND)
        .addTask(1, 18 * MICROS_PER_SECOND, 23 * MICROS_PER_SECOND, 0);
    return builder.build("by hand", 23 * MICROS_PER_SECOND);
  }

  @Test
  void derivesDispatchAndStartFromSchedule() {
    Run run = Run.of(createSchedule());
    JobAttemptTable attempts = run.getAttempts();
    int attemptIndex = run.findSuccessfulAttempt(1);
    assertThat(
            new long[] {
              attempts.getSubmittedMicros(attemptIndex),
              attempts.getDispatchedMicros(attemptIndex),
              attempts.getStartMicros(attemptIndex)
            })
        .containsExactly(0, 15 * MICROS_PER_SECOND, 18 * MICROS_PER_SECOND);
    assertThat(attempts.getRunMicros(attemptIndex)).isEqualTo(5 * MICROS_PER_SECOND);
    assertThat(attempts.getSiteIndex(attemptIndex)).isEqualTo(1);
    assertThat(run.transfers().getBytes(1)).isEqualTo(80_000_000);
    assertThat(run.transfers().getArrivalMicros(1)).isEqualTo(18 * MICROS_PER_SECOND);
  }

  @Test
  void rejectsSecondTermination() {
    RunBuilder run =
        Run.builder(createSchedule().problem()).attempt(0, Outcome.SUCCEEDED, 0, 0, 0, 5, 0);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> run.abandonTask(0, "too late"))
        .withMessage("task 'a' ends twice");
  }

  @Test
  void rejectsDecreasingTimes() {
    RunBuilder run = Run.builder(createSchedule().problem());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> run.attempt(0, Outcome.FAILED, 4, 3, Run.UNKNOWN, 9));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> run.attempt(0, Outcome.FAILED, 0, 3, 5, 4, 0));
  }
}
