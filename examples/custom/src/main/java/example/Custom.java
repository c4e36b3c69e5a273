package example;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import io.github.spanwright.heuristics.Heuristics;
import java.util.List;

/** Compares a custom heuristic with two built-in heuristics under a custom cost model. */
public final class Custom {
  private Custom() {}

  public static void main(String[] args) {
    Platform platform =
        Platform.builder()
            .site("office", Pool.of(2, 1))
            .site("cloud", Pool.of(4, 2))
            .link("office", "cloud", 10e6)
            .build();
    WorkflowBuilder workflowBuilder = Workflow.builder("frames");
    workflowBuilder.file("scene", 400_000_000);
    for (int i = 1; i <= 24; i++) {
      workflowBuilder.task("frame-" + i).work(10 * i).reads("scene");
    }
    Problem problem =
        Problem.of(workflowBuilder.build(), platform).withCostModel(new ColdStart(30, 4));

    for (String heuristicName : List.of("min-min", "sufferage", "regret")) {
      Schedule schedule = Heuristics.named(heuristicName).schedule(problem);
      ScheduleValidator.validate(schedule);
      System.out.println(schedule);
    }
  }
}
