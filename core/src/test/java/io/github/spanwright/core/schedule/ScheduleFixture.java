package io.github.spanwright.core.schedule;

import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A valid schedule, in integer seconds, in which a test replaces one entry.
 *
 * <p>Hosts 0 and 1 are at "east"; host 2 is at "west" and available from 5 s to 50 s. The file "in"
 * takes 1 s on the uplink, 2 s to "east" and 1 s of latency; "out" takes the same time in reverse.
 */
final class ScheduleFixture {
  static final long MICROS_PER_SECOND = 1_000_000;

  private final Problem problem = createProblem();
  private final Map<String, Consumer<ScheduleBuilder>> entries = new LinkedHashMap<>();
  private long makespanSeconds = 20;

  ScheduleFixture() {
    withTransfer("in", "store", "east", 1, 2, 1, 3);
    withTask("first", 4, 8, 0);
    withTask("second", 8, 11, 0);
    withTask("wide", 15, 17, 0, 1);
    withTask("pinned", 5, 6, 2);
    withTransfer("out", "east", "store", 11, 13, 18, 19);
  }

  private static Problem createProblem() {
    WorkflowBuilder workflow = Workflow.builder("draft");
    workflow.file("spare", 20);
    workflow.file("empty", 0);
    workflow.task("first").work(4).reads(workflow.file("in", 20));
    workflow
        .task("second")
        .work(3)
        .after("first")
        .writes(workflow.file("out", 20).deliverTo("store"));
    workflow.task("wide").work(2).cores(2).release(6);
    workflow.task("pinned").work(2).sites("west");
    Platform platform =
        Platform.builder()
            .site("store")
            .site("east", Pool.of(2, 1))
            .site("west", Pool.of(1, 2).withFrom(5).withUntil(50))
            .router("hub")
            .link(Link.between("store", "hub", 20).withLatency(1).withBusyUntil(1))
            .link("hub", "east", 10)
            .link(Link.between("east", "west", 20).withoutContention())
            .build();
    return Problem.of(workflow.build(), platform);
  }

  ScheduleFixture withTask(String taskId, long startSeconds, long endSeconds, int... hosts) {
    int taskIndex = problem.workflow().task(taskId).index();
    entries.put(
        taskId,
        schedule ->
            schedule.addTask(
                taskIndex,
                startSeconds * MICROS_PER_SECOND,
                endSeconds * MICROS_PER_SECOND,
                hosts));
    return this;
  }

  /** Sets a transfer; {@code hopSeconds} holds the start and end of each hop. */
  ScheduleFixture withTransfer(String fileId, String from, String to, long... hopSeconds) {
    Platform platform = problem.platform();
    entries.put(
        fileId + " to " + to,
        schedule -> {
          schedule
              .beginTransfer(platform.findRoute(platform.site(from), platform.site(to)))
              .addFile(problem.workflow().file(fileId).index());
          for (int i = 0; i < hopSeconds.length; i += 2) {
            schedule.addHop(
                hopSeconds[i] * MICROS_PER_SECOND, hopSeconds[i + 1] * MICROS_PER_SECOND);
          }
        });
    return this;
  }

  /** Removes a task by its id, or a transfer by a key such as "in to east". */
  ScheduleFixture withoutEntry(String entry) {
    entries.remove(entry);
    return this;
  }

  ScheduleFixture withMakespan(long seconds) {
    makespanSeconds = seconds;
    return this;
  }

  Schedule build() {
    ScheduleBuilder schedule = new ScheduleBuilder(problem);
    entries.values().forEach(entry -> entry.accept(schedule));
    return schedule.build("by hand", makespanSeconds * MICROS_PER_SECOND);
  }
}
