package io.github.spanwright.benchmarks.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.benchmarks.compare.Monitor;
import io.github.spanwright.benchmarks.table.Table;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Runs the experiments with few seeds and checks properties that hold for any seed. */
class ForecastExperimentsTest {
  private static <R> List<Double> getColumnValues(Table<R> table, String key) {
    return table.columns().stream()
        .filter(column -> key.equals(column.key()))
        .flatMap(column -> table.rows().stream().map(column.value()))
        .map(value -> (Double) Objects.requireNonNull(value))
        .toList();
  }

  @Test
  void adrmCompensatesForProbeLatency() {
    List<Double> errors =
        getColumnValues(
            AdrmExperiment.runExperiment(new ExperimentRunner(1, 3, Monitor.SILENT)), "error");
    // A latency of 80 ms added to a probe's 51 ms gives size / bandwidth a relative error of about
    // 1.56.
    assertThat(errors.get(6)).isBetween(1.2, 1.9);
    assertThat(errors.get(8)).isLessThan(errors.get(7));
  }

  @Test
  void cautionReducesMakespanDeviation() {
    Table<?> table =
        MakespanVarianceExperiment.runExperiment(new ExperimentRunner(1, 4, Monitor.SILENT));
    assertThat(getColumnValues(table, "deviationRatio").get(3)).isLessThan(0.5);
  }

  @Test
  void estimateSourcesProduceDistinctMakespans() {
    Table<?> table = DriftExperiment.runExperiment(new ExperimentRunner(1, 1, Monitor.SILENT));
    assertThat(getColumnValues(table, "makespan")).hasSize(6).doesNotHaveDuplicates();
  }
}
