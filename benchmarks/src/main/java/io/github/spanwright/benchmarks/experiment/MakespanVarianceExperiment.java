package io.github.spanwright.benchmarks.experiment;

import io.github.spanwright.benchmarks.statistics.ConfidenceInterval;
import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.stochastic.Caution;
import io.github.spanwright.core.stochastic.Deviations;
import io.github.spanwright.core.stochastic.StochasticScheduler;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.simulation.Simulation;
import io.github.spanwright.simulation.scenario.EstimateError;
import io.github.spanwright.simulation.scenario.Scenario;
import io.github.spanwright.simulation.scenario.ScenarioBuilder;
import io.github.spanwright.simulation.scenario.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Replays XSufferage schedules of the MCell sweep, computed with increasing caution, when two of
 * the five clusters are shared with other users. The scheduler knows the deviation of each
 * cluster's speed, but not its values over time.
 */
final class MakespanVarianceExperiment {
  private static final Map<String, Double> DEVIATIONS =
      new TreeMap<>(
          Map.of(
              "cluster-0",
              0.05,
              "cluster-1",
              0.4,
              "cluster-2",
              0.05,
              "cluster-3",
              0.05,
              "cluster-4",
              0.4));
  private static final double[] CAUTIONS = {0, 0.5, 1, 2};
  private static final double STEP_SECONDS = 300;
  private static final int STEP_COUNT = 288;

  /** The correlation between consecutive load steps, for a time constant of one hour. */
  private static final double AUTOCORRELATION = StrictMath.exp(-STEP_SECONDS / 3_600);

  private static final int RESAMPLE_COUNT = 10_000;

  private MakespanVarianceExperiment() {}

  static Table<?> runExperiment(ExperimentRunner runner) {
    ExperimentTableBuilder tableBuilder =
        new ExperimentTableBuilder(
            "mcell under xsufferage on shared clusters, in seconds, with 95 % intervals",
            "caution");
    tableBuilder.addColumn("plannedMakespan", "planned", ColumnUnit.COUNT);
    tableBuilder
        .addColumn("worst", "worst", ColumnUnit.COUNT)
        .addColumn("deviation", "deviation", ColumnUnit.COUNT);
    SeedSamples.addIntervalColumns(tableBuilder, "deviationRatio", "its ratio", ColumnUnit.NUMBER);
    SeedSamples.addIntervalColumns(tableBuilder, "makespan", "makespan", ColumnUnit.COUNT);
    SeedSamples.addIntervalColumns(tableBuilder, "ratio", "its ratio", ColumnUnit.NUMBER);
    Problem problem = runner.loadProblem("mcell", 1);
    double[] baselineMakespans = {};
    for (double cautionFactor : CAUTIONS) {
      runner.monitor().beginStep("replaying the plan with a caution of " + cautionFactor);
      Caution caution = new Caution(cautionFactor, new Deviations(DEVIATIONS));
      Schedule plan =
          new StochasticScheduler(Heuristics.named("xsufferage"), caution).schedule(problem);
      double[] makespans =
          SeedSamples.streamSeeds(runner)
              .mapToDouble(
                  seed ->
                      Simulation.of(problem, createLoadScenario(seed))
                          .withSeed(seed)
                          .replay(plan)
                          .makespan())
              .toArray();
      baselineMakespans = cautionFactor == 0 ? makespans : baselineMakespans;
      tableBuilder.addRow(
          ColumnUnit.NUMBER.format(cautionFactor),
          Stream.of(
                  DoubleStream.of(
                      plan.makespan(),
                      StatUtils.max(makespans),
                      computeStandardDeviation(makespans)),
                  SeedSamples.toRowValues(bootstrapDeviationRatio(makespans, baselineMakespans)),
                  SeedSamples.computeMeanAndRatio(makespans, baselineMakespans))
              .flatMapToDouble(values -> values));
    }
    return tableBuilder.build();
  }

  /**
   * Returns a scenario with one day of speed factors per cluster: lognormal with mean 1, and
   * autocorrelated.
   */
  private static Scenario createLoadScenario(long seed) {
    // The first outputs of Random are correlated for nearby seeds, so mix the seed.
    Random random = new Random(new SplittableRandom(seed).nextLong());
    ScenarioBuilder scenario = Scenario.builder("load").errors(EstimateError.uniform(0.2, 0));
    DEVIATIONS.forEach(
        (siteId, deviation) -> {
          List<Trace.Step> steps = new ArrayList<>();
          double level = random.nextGaussian();
          for (int stepIndex = 0; stepIndex < STEP_COUNT; stepIndex++) {
            double factor = StrictMath.exp(deviation * (level - deviation / 2));
            steps.add(new Trace.Step(stepIndex * STEP_SECONDS, factor));
            level =
                AUTOCORRELATION * level
                    + Math.sqrt(1 - AUTOCORRELATION * AUTOCORRELATION) * random.nextGaussian();
          }
          scenario.speed(siteId, new Trace(steps, STEP_COUNT * STEP_SECONDS));
        });
    return scenario.build();
  }

  /**
   * Returns the standard deviation of the makespans divided by that without caution. Makespans are
   * skewed and paired by seed, so the interval is a percentile bootstrap over the seeds.
   */
  private static ConfidenceInterval bootstrapDeviationRatio(
      double[] makespans, double[] baselineMakespans) {
    ToDoubleFunction<int[]> deviationRatioFunction =
        seedIndices ->
            computeStandardDeviation(selectValues(makespans, seedIndices))
                / computeStandardDeviation(selectValues(baselineMakespans, seedIndices));
    int sampleSize = makespans.length;
    Random random = new Random(1);
    double[] resampledRatios =
        Stream.generate(
                () -> IntStream.range(0, sampleSize).map(i -> random.nextInt(sampleSize)).toArray())
            .limit(RESAMPLE_COUNT)
            .mapToDouble(deviationRatioFunction)
            .toArray();
    return new ConfidenceInterval(
        computeStandardDeviation(makespans) / computeStandardDeviation(baselineMakespans),
        StatUtils.percentile(resampledRatios, 2.5),
        StatUtils.percentile(resampledRatios, 97.5));
  }

  private static double[] selectValues(double[] values, int[] indices) {
    return Arrays.stream(indices).mapToDouble(index -> values[index]).toArray();
  }

  private static double computeStandardDeviation(double[] values) {
    return Math.sqrt(StatUtils.variance(values));
  }
}
