package io.github.spanwright.simulation;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Feasibility;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.simulation.engine.SimulationEngine;
import io.github.spanwright.simulation.grid.Grid;
import io.github.spanwright.simulation.grid.Policy;
import io.github.spanwright.simulation.policy.Policies;
import io.github.spanwright.simulation.scenario.Scenario;
import java.util.Optional;
import java.util.function.Function;

/**
 * A discrete-event simulation of a problem under a scenario. A seed determines the run, and gives
 * every heuristic and policy the same random outcomes. Instances are immutable. A run is canceled
 * when its thread is interrupted.
 *
 * <pre>{@code SimulatedRun result = Simulation.of(problem, scenario).withSeed(7).run(scheduler);}
 * </pre>
 *
 * @param progress the listener that is notified of the number of ended tasks
 */
public record Simulation(Problem problem, Scenario scenario, long seed, Progress progress) {
  /** The random seed that is used unless {@link #withSeed} sets another. */
  public static final long DEFAULT_SEED = 1;

  /**
   * {@return a simulation with the default seed and no progress reporting}
   *
   * @param problem the problem
   * @param scenario the scenario
   */
  public static Simulation of(Problem problem, Scenario scenario) {
    return new Simulation(problem, scenario, DEFAULT_SEED, Progress.SILENT);
  }

  /**
   * {@return a copy with a different random seed}
   *
   * @param newSeed the random seed
   */
  public Simulation withSeed(long newSeed) {
    return new Simulation(problem, scenario, newSeed, progress);
  }

  /**
   * {@return a copy with a different progress listener}
   *
   * @param newProgress the listener that is notified of the number of ended tasks
   */
  public Simulation withProgress(Progress newProgress) {
    return new Simulation(problem, scenario, seed, newProgress);
  }

  /**
   * Runs the scenario's policy.
   *
   * @param scheduler the scheduler to use if the policy {@linkplain Policies#usesScheduler uses
   *     one}
   * @return the result of the run
   * @throws BadInputException if the policy is unknown or the scenario does not match the platform
   */
  public SimulatedRun run(Scheduler scheduler) {
    Policies.Factory policyFactory = Policies.named(scenario.policy());
    String name = Policies.usesScheduler(scenario.policy()) ? scheduler.name() : scenario.policy();
    return run(name, grid -> policyFactory.create(grid, scheduler));
  }

  /**
   * Replays a schedule instead of running the scenario's policy.
   *
   * @param plan a schedule of this simulation's problem
   * @return the result of the run
   * @throws IllegalArgumentException if {@code plan} is for a different workflow or platform
   */
  public SimulatedRun replay(Schedule plan) {
    return run(plan.heuristic(), grid -> Policies.replay(grid, plan));
  }

  /**
   * Runs a custom policy instead of the scenario's policy.
   *
   * @param name the policy name to record in the result
   * @param policyFactory creates the policy for the simulated grid
   * @return the result of the run
   * @throws BadInputException if the scenario does not match the platform
   */
  public SimulatedRun run(String name, Function<Grid, Policy> policyFactory) {
    SimulationEngine engine = createEngine();
    Policy policy = policyFactory.apply(engine);
    Optional<String> stopReason = engine.runPolicy(policy, progress);
    return new SimulatedRun(engine.buildRun(name), policy.plannedMakespan(), stopReason);
  }

  private SimulationEngine createEngine() {
    problem.workflow().requireWork();
    Feasibility.requireFeasible(problem);
    try {
      return new SimulationEngine(problem, scenario, seed);
    } catch (BadInputException e) {
      throw new BadInputException("scenario '" + scenario.name() + "': " + e.getMessage(), e);
    }
  }
}
