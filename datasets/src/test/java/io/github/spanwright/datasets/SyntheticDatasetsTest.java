package io.github.spanwright.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntheticDatasetsTest {
  private static double[] getMatrixRow(Task task) {
    return task.times().values().stream().mapToDouble(Double::doubleValue).toArray();
  }

  private static boolean isNondecreasing(double[] row, int stride) {
    return IntStream.iterate(stride, i -> i < row.length, i -> i + stride)
        .allMatch(i -> row[i - stride] <= row[i]);
  }

  @ParameterizedTest
  @CsvSource({"hihi, 3000, 1000", "hilo, 3000, 10", "lohi, 100, 1000", "lolo, 100, 10"})
  void matrixValuesMatchBraunRanges(String heterogeneity, double taskRange, double machineRange) {
    List<double[]> rows =
        Datasets.load("etc-i-" + heterogeneity + "[tasks=2000]").workflow().tasks().stream()
            .map(SyntheticDatasetsTest::getMatrixRow)
            .toList();
    DoubleSummaryStatistics cellStatistics =
        rows.stream().flatMapToDouble(Arrays::stream).summaryStatistics();
    double maxRowRatio =
        rows.stream()
            .map(row -> Arrays.stream(row).summaryStatistics())
            .mapToDouble(rowStatistics -> rowStatistics.getMax() / rowStatistics.getMin())
            .max()
            .orElseThrow();

    assertThat(cellStatistics.getCount()).isEqualTo(2000 * 16);
    assertThat(cellStatistics.getAverage())
        .isCloseTo((1 + taskRange) * (1 + machineRange) / 4, withinPercentage(5));
    assertThat(cellStatistics.getMax())
        .isBetween(0.95 * taskRange * machineRange, taskRange * machineRange);
    assertThat(cellStatistics.getMin()).isBetween(1.0, cellStatistics.getAverage() / 100);
    assertThat(maxRowRatio).isBetween(0.8 * machineRange, machineRange);
  }

  @ParameterizedTest
  @CsvSource({"c, true, true", "s, false, true", "i, false, false"})
  void matricesHaveSpecifiedConsistency(
      String consistency, boolean allColumnsSorted, boolean evenColumnsSorted) {
    Problem problem =
        Datasets.load("etc-" + consistency + "-hilo", LoadOptions.defaults().withMachines(7));
    List<Task> tasks = problem.workflow().tasks();

    assertThat(tasks).hasSize(512);
    assertThat(problem.platform().getHostCount())
        .isEqualTo(problem.platform().getSiteCount())
        .isEqualTo(7);
    assertThat(tasks.stream().allMatch(task -> isNondecreasing(getMatrixRow(task), 1)))
        .isEqualTo(allColumnsSorted);
    assertThat(tasks.stream().allMatch(task -> isNondecreasing(getMatrixRow(task), 2)))
        .isEqualTo(evenColumnsSorted);
  }

  @Test
  void mcellSharedFileHasSpecifiedTransferCost() {
    Problem problem = Datasets.load("mcell[cost=40]");
    Task task = problem.workflow().task(0);
    DataFile geometry = task.inputs().get(0);

    assertThat(problem.workflow().getTaskCount()).isEqualTo(1_600);
    assertThat(problem.platform().getHostCount()).isEqualTo(60);
    assertThat(geometry.readers()).hasSize(200);
    assertThat(geometry.bytes()).isEqualTo(150_000_000);
    assertThat(problem.getCosts().getHopMicros(0, 1, geometry.bytes()))
        .isEqualTo(40 * Micros.of(task.work()));
  }

  @Test
  void overlapSamplesInputsFromAllFiles() {
    Workflow workflow = Datasets.load("overlap[tasks=2000,files=100,inputs=4]").workflow();
    DoubleSummaryStatistics workStatistics =
        workflow.tasks().stream().mapToDouble(Task::work).summaryStatistics();
    LongSummaryStatistics sizeStatistics =
        workflow.files().stream().mapToLong(DataFile::bytes).summaryStatistics();

    assertThat(workflow.tasks()).hasSize(2000).allMatch(task -> task.inputs().size() == 4);
    assertThat(workflow.files())
        .hasSize(100)
        .allSatisfy(file -> assertThat(file.readers()).hasSizeBetween(45, 120));
    assertThat(workStatistics.getMin()).isBetween(10.0, 11.0);
    assertThat(workStatistics.getMax()).isBetween(99.0, 100.0);
    assertThat(sizeStatistics.getMin()).isBetween(100_000_000L, 200_000_000L);
    assertThat(sizeStatistics.getMax()).isBetween(900_000_000L, 1_000_000_000L);
  }
}
