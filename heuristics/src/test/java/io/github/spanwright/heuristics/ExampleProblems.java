package io.github.spanwright.heuristics;

import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import java.util.List;
import java.util.function.Consumer;

/** Small platforms and factory methods shared by the tests. */
public final class ExampleProblems {
  public static final List<String> BOTH_SITES = List.of("h0", "h1");

  /** The sites h0 and h1, with one host each, linked at one byte per second. */
  public static final Platform TWO_HOSTS = createTwoHostPlatform(Pool.of(1, 1));

  private ExampleProblems() {}

  public static Platform createTwoHostPlatform(Pool firstPool) {
    return Platform.builder()
        .site("h0", firstPool)
        .site("h1", Pool.of(1, 1))
        .link(Link.between("h0", "h1", 1).withoutContention())
        .build();
  }

  /** Returns a platform with a storage site without hosts, linked to the site "east". */
  public static Platform createStoreAndSitePlatform(double bandwidth, Pool... pools) {
    return Platform.builder()
        .site("store")
        .site("east", pools)
        .link("store", "east", bandwidth)
        .build();
  }

  public static Problem createProblem(
      Platform platform, Consumer<WorkflowBuilder> workflowDefinition) {
    WorkflowBuilder workflow = Workflow.builder("example");
    workflowDefinition.accept(workflow);
    return Problem.of(workflow.build(), platform);
  }

  /**
   * Returns a problem of independent tasks t0, t1, ..., whose run times on h0 and h1 are {@code
   * rows}.
   */
  public static Problem createMatrixProblem(Platform platform, double[]... rows) {
    return createProblem(
        platform,
        workflow -> {
          for (int taskIndex = 0; taskIndex < rows.length; taskIndex++) {
            workflow.task("t" + taskIndex).times(BOTH_SITES, rows[taskIndex]);
          }
        });
  }

  public static double[] createRow(double... times) {
    return times;
  }

  /** Runs the heuristic and returns its validated schedule. */
  public static Schedule runHeuristic(String heuristic, Problem problem) {
    Schedule schedule = Heuristics.named(heuristic).schedule(problem);
    ScheduleValidator.validate(schedule);
    return schedule;
  }
}
