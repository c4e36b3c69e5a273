package io.github.spanwright.benchmarks.jmh;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.heuristics.embed.Plan;
import io.github.spanwright.heuristics.embed.Planner;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Measures the overhead of {@link Planner} by scheduling one run time matrix in three ways. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class EmbeddingBenchmark {
  /** The task count and host count, separated by {@code x}. */
  @Param({"512x16", "10x10"})
  public String size;

  @Param("min-min")
  public String heuristic;

  private record Job(int index) {}

  private record Machine(int index) {}

  private List<Job> jobs = List.of();
  private List<Machine> machines = List.of();
  private double[][] runSeconds = {};
  private @Nullable Problem problem;

  /** Generates the jobs, machines and random run times, and builds the problem. */
  @Setup
  public void draw() {
    String[] dimensions = size.split("x", 2);
    jobs = IntStream.range(0, Integer.parseInt(dimensions[0])).mapToObj(Job::new).toList();
    machines = IntStream.range(0, Integer.parseInt(dimensions[1])).mapToObj(Machine::new).toList();
    Random random = new Random(1);
    runSeconds =
        jobs.stream()
            .map(job -> random.doubles(machines.size(), 1, 3000).toArray())
            .toArray(double[][]::new);
    problem = createProblemFromArrays();
  }

  /** Measures the time from the caller's objects to the host of each job. */
  @Benchmark
  public int[] lambdas() {
    Plan<Job, Machine> plan =
        Planner.of(jobs, machines, (job, machine) -> runSeconds[job.index()][machine.index()])
            .plan(heuristic);
    return jobs.stream().mapToInt(job -> plan.hostOf(job).index()).toArray();
  }

  /** Measures the time from the run time array to the host of each task. */
  @Benchmark
  public int[] arrays() {
    return computeHostIndexes(createProblemFromArrays());
  }

  /** Measures only the heuristic, on a prebuilt problem. */
  @Benchmark
  public int[] prebuilt() {
    return computeHostIndexes(Objects.requireNonNull(problem));
  }

  private int[] computeHostIndexes(Problem matrixProblem) {
    Schedule schedule = Heuristics.named(heuristic).schedule(matrixProblem);
    return IntStream.range(0, runSeconds.length).map(schedule::site).toArray();
  }

  private Problem createProblemFromArrays() {
    PlatformBuilder platform = Platform.builder();
    List<String> siteIds = new ArrayList<>();
    for (int machineIndex = 0; machineIndex < machines.size(); machineIndex++) {
      siteIds.add("m" + machineIndex);
      platform.site(siteIds.get(machineIndex), Pool.of(1, 1));
    }
    WorkflowBuilder workflow = Workflow.builder(size);
    for (int taskIndex = 0; taskIndex < runSeconds.length; taskIndex++) {
      workflow.task("t" + taskIndex).times(siteIds, runSeconds[taskIndex]);
    }
    return Problem.of(workflow.build(), platform.build());
  }
}
