package io.github.spanwright.benchmarks.experiment;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.core.metrics.Metric;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.Scenarios;
import io.github.spanwright.simulation.scenario.EstimateError;
import io.github.spanwright.simulation.scenario.Scenario;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The two experiments of Berman's slides, on the MCell parameter sweep. */
final class BermanExperiments {
  private static final String WORKQUEUE = "workqueue[order=random]";
  private static final List<String> BASELINE_HEURISTICS =
      List.of("min-min", "max-min", "sufferage");
  private static final List<String> POLICIES =
      List.of(
          "replay",
          "contingency[interval=500]",
          "contingency[interval=250]",
          "contingency[interval=125]",
          WORKQUEUE);

  private BermanExperiments() {}

  static Table<?> runSharingExperiment(ExperimentRunner runner) {
    ExperimentTableBuilder tableBuilder =
        new ExperimentTableBuilder(
            "mcell, planned every 500 s; cost is a shared file's transfer time in task run times",
            "cost");
    Stream.concat(BASELINE_HEURISTICS.stream(), Stream.of("workqueue", "xsufferage"))
        .forEach(name -> tableBuilder.addColumn(name, name, ColumnUnit.SECONDS));
    tableBuilder.addColumn("lead", "next best / xsufferage", ColumnUnit.TIMES);
    Scenario scenario = Scenarios.load("berman[error=0]");
    for (String cost : List.of("0.1", "1", "5", "10", "20", "40")) {
      Problem problem = runner.loadProblem("mcell[cost=" + cost + "]", 1);
      double[] baselineMakespans =
          Stream.concat(
                  BASELINE_HEURISTICS.stream()
                      .map(name -> runner.runSimulations(problem, scenario, name)),
                  Stream.of(runner.runSimulations(problem, scenario.withPolicy(WORKQUEUE))))
              .mapToDouble(sample -> sample.computeMean(Metric.MAKESPAN))
              .toArray();
      double xsufferageMakespan =
          runner.runSimulations(problem, scenario, "xsufferage").computeMean(Metric.MAKESPAN);
      double nextBestRatio =
          DoubleStream.of(baselineMakespans).min().orElseThrow() / xsufferageMakespan;
      tableBuilder.addRow(
          cost,
          DoubleStream.concat(
              DoubleStream.of(baselineMakespans),
              DoubleStream.of(xsufferageMakespan, nextBestRatio)));
    }
    return tableBuilder.build();
  }

  static Table<?> runEstimateErrorExperiment(ExperimentRunner runner) {
    ExperimentTableBuilder tableBuilder =
        new ExperimentTableBuilder(
                "mcell[cost=1] under xsufferage: makespans by maximum run time error", "error")
            .addColumn("onePlan", "one plan", ColumnUnit.SECONDS)
            .addColumn("every500", "every 500 s", ColumnUnit.SECONDS)
            .addColumn("every250", "every 250 s", ColumnUnit.SECONDS)
            .addColumn("every125", "every 125 s", ColumnUnit.SECONDS)
            .addColumn("workqueue", "workqueue", ColumnUnit.SECONDS);
    Problem problem = runner.loadProblem("mcell[cost=1]", 1);
    for (int errorPercent = 0; errorPercent <= 100; errorPercent += 25) {
      Scenario scenario =
          Scenario.builder("errors").errors(EstimateError.uniform(errorPercent / 100.0, 0)).build();
      tableBuilder.addRow(
          errorPercent + "%",
          POLICIES.stream()
              .map(
                  policy ->
                      runner.runSimulations(problem, scenario.withPolicy(policy), "xsufferage"))
              .mapToDouble(sample -> sample.computeMean(Metric.MAKESPAN)));
    }
    return tableBuilder.build();
  }
}
