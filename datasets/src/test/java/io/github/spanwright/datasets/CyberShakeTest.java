package io.github.spanwright.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.spanwright.core.bound.HostWeights;
import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.datasets.generator.Rupture;
import io.github.spanwright.datasets.generator.RuptureGenerator;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The expected totals are those of chapter 6 of Espinosa's thesis. */
class CyberShakeTest {
  private static final LoadOptions SMALL_SCALE = LoadOptions.defaults().withScale(0.02);

  private static Stream<DataFile> findFilesByPrefix(Workflow workflow, String prefix) {
    return workflow.files().stream().filter(file -> file.id().startsWith(prefix));
  }

  private static DoubleSummaryStatistics summarizeWork(Workflow workflow, String type) {
    return workflow.tasks().stream()
        .filter(task -> task.type().equals(type))
        .mapToDouble(Task::work)
        .summaryStatistics();
  }

  private static double computeStandardDeviation(double[] values) {
    double mean = Arrays.stream(values).average().orElseThrow();
    return Math.sqrt(
        Arrays.stream(values).map(x -> (x - mean) * (x - mean)).sum() / (values.length - 1));
  }

  @Test
  void fullInstanceMatchesPublishedTotals() {
    Problem problem = Datasets.load("cybershake-lgu");
    Workflow workflow = problem.workflow();
    int[] variationCounts =
        findFilesByPrefix(workflow, "subsgt")
            .filter(file -> file.id().endsWith("-x"))
            .mapToInt(file -> file.readers().size())
            .toArray();

    assertThat(workflow.getTaskCount()).isEqualTo(405_378);
    assertThat(variationCounts).hasSize(5_939);
    assertThat(IntStream.of(variationCounts).filter(variationCount -> variationCount < 20).count())
        .isEqualTo(3_686);
    assertThat(IntStream.of(variationCounts).filter(variationCount -> variationCount > 60).count())
        .isEqualTo(1_279);
    assertThat(IntStream.of(variationCounts).filter(variationCount -> variationCount >= 20).sum())
        .isEqualTo(371_298);
    assertThat(summarizeWork(workflow, "seispeak").getAverage()).isCloseTo(175.12, within(1e-6));
    assertThat(findFilesByPrefix(workflow, "subsgt").mapToLong(DataFile::bytes).sum() / 5_939.0)
        .isCloseTo(163.43e6, within(0.5));
    assertThat(
            findFilesByPrefix(workflow, "var").mapToLong(DataFile::bytes).average().orElseThrow())
        .isCloseTo(4.09e6, within(0.5));
    assertThat(HostWeights.speeds(problem).bound().seconds()).isCloseTo(35_514, within(1.0));
  }

  @Test
  void rupturesHaveExpectedDeviationAndRandomOrder() {
    List<Rupture> ruptures = RuptureGenerator.generateNoisy(RuptureGenerator.LGU_RUPTURE_COUNT, 7);
    ToDoubleFunction<Rupture> logSize = rupture -> Math.log(rupture.getVariationCount() / 2.0) / 2;
    double[] subSgtNoise =
        ruptures.stream()
            .mapToDouble(
                rupture ->
                    Math.log((double) rupture.getSubSgtBytes())
                        - 1.1 * logSize.applyAsDouble(rupture))
            .toArray();
    double[] variationNoise =
        ruptures.stream()
            .mapToDouble(
                rupture ->
                    Math.log((double) rupture.getVariationBytes())
                        - 1.41381 * logSize.applyAsDouble(rupture))
            .toArray();
    Rupture largestRupture =
        Collections.max(ruptures, Comparator.comparingInt(Rupture::getVariationCount));
    double[] runTimeNoise =
        IntStream.range(0, largestRupture.getVariationCount())
            .mapToDouble(i -> Math.log(largestRupture.getSeispeakWork(i)))
            .toArray();

    assertThat(computeStandardDeviation(subSgtNoise)).isCloseTo(0.15, within(0.01));
    assertThat(computeStandardDeviation(variationNoise)).isCloseTo(0.15, within(0.01));
    assertThat(computeStandardDeviation(runTimeNoise)).isCloseTo(0.1, within(0.01));
    assertThat(ruptures.stream().mapToLong(Rupture::getVariationBytes).average().orElseThrow())
        .isCloseTo(864_140, withinPercentage(4));
    assertThat(ruptures.subList(0, 100).stream().map(Rupture::getVariationCount).distinct())
        .hasSizeGreaterThan(8);
  }

  @Test
  void cappedExtractTimesPreserveMean() {
    List<DoubleSummaryStatistics> statisticsBySeed =
        LongStream.rangeClosed(1, 12)
            .mapToObj(
                seed ->
                    RuptureGenerator.generateNoisy(RuptureGenerator.LGU_RUPTURE_COUNT, seed)
                        .stream()
                        .mapToDouble(Rupture::getExtractWork)
                        .summaryStatistics())
            .toList();
    assertThat(statisticsBySeed)
        .allSatisfy(
            workStatistics -> {
              assertThat(workStatistics.getAverage()).isCloseTo(73.35, within(1e-6));
              assertThat(workStatistics.getMax()).isBetween(600.0, 1181.0);
            });
  }

  @Test
  void dagHasThreeStages() {
    Workflow workflow = Datasets.load("cybershake-lgu-dag", SMALL_SCALE).workflow();
    long jobCount = summarizeWork(workflow, "seismogram").getCount();

    assertThat(
            IntStream.range(0, workflow.getLevels().getRowCount())
                .mapToLong(workflow.getLevels()::getRowSize))
        .containsExactly(119L, jobCount, jobCount);
    assertThat(summarizeWork(workflow, "extract").getAverage()).isCloseTo(73.35, within(1e-6));
    assertThat(summarizeWork(workflow, "seismogram").getAverage()).isCloseTo(157.78, within(1e-6));
    assertThat(summarizeWork(workflow, "peak_calc").getAverage()).isCloseTo(17.34, within(1e-6));
    assertThat(workflow.task("extract-5").inputs())
        .extracting(DataFile::id)
        .containsExactly("sgt-x", "sgt-y", "var-5-0");
    assertThat(findFilesByPrefix(workflow, "sgt").mapToLong(DataFile::bytes).sum())
        .isEqualTo(39_600_000_000L);
    assertThat(workflow.task("peak_calc-5-1").parents())
        .extracting(Task::id)
        .containsExactly("seismogram-5-1");
  }

  @Test
  void flatInstanceHasUniformWorkAndSizes() {
    Workflow workflow = Datasets.load("cybershake-lgu-flat", SMALL_SCALE).workflow();
    assertThat(workflow.tasks().stream().map(Task::work).distinct()).containsExactly(175.12);
    assertThat(workflow.files().stream().map(DataFile::bytes).distinct())
        .containsExactlyInAnyOrder(81_715_000L, 4_090_000L, 24_000L, 214L);
  }

  @Test
  void sampleContainsCompleteRuptures() {
    Workflow workflow = Datasets.load("cybershake-10k").workflow();
    assertThat(workflow.getTaskCount()).isBetween(9_900, 10_100);
    assertThat(summarizeWork(workflow, "seispeak").getAverage()).isCloseTo(175.12, within(1e-6));
    assertThat(
            findFilesByPrefix(workflow, "subsgt")
                .map(file -> Math.sqrt(file.readers().size() / 2.0)))
        .allMatch(size -> size == Math.rint(size));
  }

  @Test
  void scalingPreservesRuptureSizeDistribution() {
    assertThat(
            RuptureGenerator.generateFlat(2 * RuptureGenerator.LGU_RUPTURE_COUNT, 1).stream()
                .mapToInt(Rupture::getVariationCount)
                .sum())
        .isEqualTo(2 * 405_378);
  }

  @Test
  void shufflingChangesOnlyTaskOrder() {
    Workflow grouped = Datasets.load("cybershake-10k").workflow();
    Workflow shuffled = Datasets.load("cybershake-10k[order=shuffled]").workflow();
    Function<Workflow, Map<String, Double>> getWorkById =
        workflow -> workflow.tasks().stream().collect(Collectors.toMap(Task::id, Task::work));
    long adjacentSameRuptureCount =
        IntStream.range(1, shuffled.getTaskCount())
            .filter(
                taskIndex ->
                    shuffled
                        .task(taskIndex)
                        .inputs()
                        .get(0)
                        .equals(shuffled.task(taskIndex - 1).inputs().get(0)))
            .count();

    assertThat(getWorkById.apply(shuffled)).isEqualTo(getWorkById.apply(grouped));
    assertThat(adjacentSameRuptureCount).isLessThan(1_000);
  }
}
