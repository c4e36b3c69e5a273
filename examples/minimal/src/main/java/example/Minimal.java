package example;

import io.github.spanwright.heuristics.embed.Plan;
import io.github.spanwright.heuristics.embed.Planner;
import java.util.List;

/** Schedules three jobs on two machines. */
public final class Minimal {
  record Job(String name, double work) {}

  record Machine(String name, double speed) {}

  private Minimal() {}

  public static void main(String[] args) {
    var jobs = List.of(new Job("align", 120), new Job("sort", 60), new Job("plot", 20));
    var machines = List.of(new Machine("laptop", 1), new Machine("server", 2));

    Plan<Job, Machine> plan = Planner.of(jobs, machines, Job::work, Machine::speed).plan("max-min");

    for (Job job : plan.order()) {
      System.out.println(
          job.name() + " on " + plan.hostOf(job).name() + " at " + plan.startOf(job));
    }
    System.out.println("done after " + plan.makespan() + " s");
  }
}
