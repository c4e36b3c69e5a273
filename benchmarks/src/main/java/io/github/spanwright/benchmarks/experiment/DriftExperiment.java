package io.github.spanwright.benchmarks.experiment;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.core.metrics.Metric;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.simulation.scenario.Drift;
import io.github.spanwright.simulation.scenario.EstimateError;
import io.github.spanwright.simulation.scenario.Scenario;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Contingency scheduling of the MCell sweep by XSufferage under drifting speeds and bandwidths,
 * using nominal values, forecasts, or the exact current values at each scheduling event.
 */
final class DriftExperiment {
  private static final Scenario LOAD_SCENARIO =
      Scenario.builder("load")
          .drift(new Drift(0.4, 0.4, 300))
          .errors(EstimateError.uniform(0.2, 0))
          .build();
  private static final int[] INTERVAL_SECONDS = {500, 2_000};

  private DriftExperiment() {}

  static Table<?> runExperiment(ExperimentRunner runner) {
    ExperimentTableBuilder tableBuilder =
        new ExperimentTableBuilder(
            "mcell under xsufferage and drifting load, with 95 % intervals", "estimates");
    tableBuilder.addColumn("interval", "interval (s)", ColumnUnit.COUNT);
    SeedSamples.addIntervalColumns(tableBuilder, "makespan", "makespan (s)", ColumnUnit.COUNT);
    SeedSamples.addIntervalColumns(tableBuilder, "ratio", "ratio to nominal", ColumnUnit.NUMBER);
    Problem problem = runner.loadProblem("mcell", 1);
    for (int intervalSeconds : INTERVAL_SECONDS) {
      double[] nominalMakespans = simulateMakespans(runner, problem, intervalSeconds, "nominal");
      for (String estimateSource : List.of("nominal", "forecast", "current")) {
        double[] makespans =
            estimateSource.equals("nominal")
                ? nominalMakespans
                : simulateMakespans(runner, problem, intervalSeconds, estimateSource);
        tableBuilder.addRow(
            estimateSource,
            DoubleStream.concat(
                DoubleStream.of(intervalSeconds),
                SeedSamples.computeMeanAndRatio(makespans, nominalMakespans)));
      }
    }
    return tableBuilder.build();
  }

  private static double[] simulateMakespans(
      ExperimentRunner runner, Problem problem, int intervalSeconds, String estimateSource) {
    String policy =
        "contingency[interval=" + intervalSeconds + ",estimates=" + estimateSource + "]";
    return runner
        .runSimulations(problem, LOAD_SCENARIO.withPolicy(policy), "xsufferage")
        .runs()
        .stream()
        .mapToDouble(metrics -> metrics.get(Metric.MAKESPAN).orElseThrow())
        .toArray();
  }
}
