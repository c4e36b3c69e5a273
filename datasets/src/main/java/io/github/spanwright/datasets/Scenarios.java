package io.github.spanwright.datasets;

import io.github.spanwright.core.naming.Registry;
import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.datasets.format.ScenarioFile;
import io.github.spanwright.simulation.policy.Policies;
import io.github.spanwright.simulation.scenario.BatchQueue;
import io.github.spanwright.simulation.scenario.Dispatcher;
import io.github.spanwright.simulation.scenario.Downtime;
import io.github.spanwright.simulation.scenario.Drift;
import io.github.spanwright.simulation.scenario.EstimateError;
import io.github.spanwright.simulation.scenario.Faults;
import io.github.spanwright.simulation.scenario.Pilots;
import io.github.spanwright.simulation.scenario.Scenario;
import io.github.spanwright.simulation.scenario.ScenarioBuilder;
import java.util.List;

/**
 * Loads built-in scenarios and scenario files. The built-in scenarios use the values that their
 * papers specify; other queue waits, overheads and fault rates are assumptions.
 */
public final class Scenarios {
  private static final double HOUR_SECONDS = 3_600;
  private static final double DAY_SECONDS = 24 * HOUR_SECONDS;

  /**
   * A batch queue with a mean wait of 600 s (Callaghan, on Ranger) and a limit of 15 jobs (Walker,
   * at TACC).
   */
  private static final BatchQueue SHARED_CLUSTER_QUEUE = new BatchQueue(600, 15);

  private static final Dispatcher GRID_DISPATCHER = Dispatcher.INSTANT.withOverhead(30);

  /** Configures a built-in scenario from its options. */
  @FunctionalInterface
  public interface Configurer {
    /**
     * Applies the scenario's settings to a builder.
     *
     * @param scenario the builder to modify
     * @param variant the name and options
     * @return the builder
     */
    ScenarioBuilder configureScenario(ScenarioBuilder scenario, Variant variant);
  }

  private static final Registry<Configurer> REGISTRY =
      new Registry<>(
          "scenario",
          List.of(
              createEntry(
                  "ideal", "actual values equal the estimates", (scenario, variant) -> scenario),
              createEntry(
                  "noisy",
                  "run times and sizes are off by up to 50 %",
                  (scenario, variant) -> {
                    double error = variant.getDouble("error", 0.5);
                    return scenario.errors(EstimateError.uniform(error, error));
                  },
                  "error"),
              createEntry(
                  "drifting",
                  "load on hosts and links varies randomly",
                  (scenario, variant) -> {
                    double spread = variant.getDouble("spread", 0.5);
                    return scenario.drift(
                        new Drift(spread, spread, variant.getDouble("step", 300)));
                  },
                  "spread",
                  "step"),
              createEntry(
                  "faulty",
                  "jobs fail and are preempted, sites have reboots and outages",
                  Scenarios::configureFaulty,
                  "failure"),
              createEntry(
                  "berman",
                  "estimates are off by up to 50 %, and the heuristic plans again every 500 s",
                  Scenarios::configureBerman,
                  "error",
                  "interval"),
              createEntry(
                  "espinosa",
                  "Swift on pilots of four hours",
                  Scenarios::configureEspinosa,
                  "size",
                  "hours",
                  "cpus"),
              createEntry(
                  "espinosa-direct",
                  "Swift sends each job through a site's batch queue",
                  (scenario, variant) ->
                      scenario
                          .policy("swift")
                          .queue(SHARED_CLUSTER_QUEUE)
                          .dispatcher(GRID_DISPATCHER)),
              createEntry(
                  "espinosa-matchmaker",
                  "a slow matchmaker sends each job through a site's batch queue",
                  (scenario, variant) ->
                      scenario
                          .policy("workqueue")
                          .queue(SHARED_CLUSTER_QUEUE)
                          .dispatcher(
                              GRID_DISPATCHER
                                  .withCycle(300)
                                  .withRate(variant.getDouble("rate", 0.1))),
                  "rate"),
              createEntry(
                  "callaghan",
                  "a fixed pool of glideins behind a dispatcher of 0.9 jobs per second",
                  Scenarios::configureCallaghan,
                  "rate",
                  "cpus"),
              createEntry(
                  "walker",
                  "pilots of a day that follow demand, a throttle, reboots, outages and runaways",
                  Scenarios::configureWalker,
                  "size",
                  "hours",
                  "cpus",
                  "throttle")));

  private Scenarios() {}

  /** {@return the registry of built-in scenarios} */
  public static Registry<Configurer> getRegistry() {
    return REGISTRY;
  }

  /**
   * {@return a built-in scenario or the contents of a scenario file}
   *
   * @param nameOrFile a name with its options, or a file path; a name takes precedence
   * @throws io.github.spanwright.core.BadInputException if the name is unknown, or an option or the
   *     file is invalid
   */
  public static Scenario load(String nameOrFile) {
    return SourceResolver.resolveFile(nameOrFile, REGISTRY)
        .map(ScenarioFile::read)
        .orElseGet(() -> createBuiltIn(Variant.parse(nameOrFile)));
  }

  private static Scenario createBuiltIn(Variant variant) {
    Scenario scenario =
        REGISTRY
            .resolveFactory(variant)
            .configureScenario(Scenario.builder(variant.toString()), variant)
            .build();
    Policies.named(scenario.policy());
    return scenario;
  }

  private static Registry.Entry<Configurer> createEntry(
      String name, String summary, Configurer configurer, String... optionKeys) {
    return new Registry.Entry<>(name, List.of(optionKeys), summary, configurer);
  }

  private static ScenarioBuilder configureFaulty(ScenarioBuilder scenario, Variant variant) {
    return scenario
        .faults(
            Faults.NONE
                .withFailures(variant.getDouble("failure", 0.05), 10)
                .withPreemption(DAY_SECONDS))
        .downtime(Downtime.createRecurring(Downtime.Kind.REBOOT, DAY_SECONDS, 900))
        .downtime(Downtime.createRecurring(Downtime.Kind.OUTAGE, DAY_SECONDS, 300));
  }

  private static ScenarioBuilder configureBerman(ScenarioBuilder scenario, Variant variant) {
    double error = variant.getDouble("error", 0.5);
    return scenario
        .policy("contingency[interval=" + variant.options().getOrDefault("interval", "500") + "]")
        .errors(EstimateError.uniform(error, error));
  }

  private static ScenarioBuilder configureEspinosa(ScenarioBuilder scenario, Variant variant) {
    return scenario
        .policy("swift")
        .queue(SHARED_CLUSTER_QUEUE)
        .pilots(createPilots(variant, 8, 4))
        .dispatcher(Dispatcher.INSTANT.withOverhead(1));
  }

  /**
   * Applies the paper's values: 3,893,665 jobs in 1,206.9 hours (0.9 per second), of which 283
   * failed.
   */
  private static ScenarioBuilder configureCallaghan(ScenarioBuilder scenario, Variant variant) {
    return scenario
        .policy("workqueue")
        .queue(SHARED_CLUSTER_QUEUE)
        .pilots(createPilots(variant, 400, 48))
        .dispatcher(Dispatcher.INSTANT.withRate(variant.getDouble("rate", 0.9)).withOverhead(20))
        .faults(Faults.NONE.withFailures(283 / 3_893_665.0, 3));
  }

  private static ScenarioBuilder configureWalker(ScenarioBuilder scenario, Variant variant) {
    return scenario
        .policy("workqueue")
        .queue(new BatchQueue(2 * HOUR_SECONDS, SHARED_CLUSTER_QUEUE.limit()))
        .pilots(createPilots(variant, 32, 24).withDemandScaling())
        .dispatcher(Dispatcher.INSTANT.withThrottle(variant.integer("throttle", 380, 1)))
        .errors(EstimateError.uniform(0.3, 0))
        .faults(Faults.NONE.withRunaways(0.001, 1.5))
        .downtime(
            Downtime.createRecurring(Downtime.Kind.REBOOT, 14 * DAY_SECONDS, 4 * HOUR_SECONDS))
        .downtime(
            Downtime.createRecurring(Downtime.Kind.OUTAGE, 7 * DAY_SECONDS, 0.5 * HOUR_SECONDS));
  }

  private static Pilots createPilots(Variant variant, int defaultSize, double defaultHours) {
    return Pilots.of(
            variant.integer("size", defaultSize, 1),
            variant.getDouble("hours", defaultHours) * HOUR_SECONDS)
        .withCpus(variant.integer("cpus", Integer.MAX_VALUE, 1));
  }
}
