package io.github.spanwright.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.github.spanwright.benchmarks.compare.ScheduleMetrics;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.heuristics.search.BranchAndBoundScheduler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Compares the search heuristics with the known optima of the corpus's task graphs. */
@EnabledIfSystemProperty(
    named = "spanwright.corpus",
    matches = ".+",
    disabledReason = "the property spanwright.corpus does not name the directory of public files")
class OptimaCorpusTest {
  private record SolvedInstance(Problem problem, double optimalMakespan) {
    double computeRatioToOptimum(String heuristic) {
      return ScheduleMetrics.of(Heuristics.named(heuristic).schedule(problem)).makespan()
          / optimalMakespan;
    }
  }

  private static List<SolvedInstance> loadInstances() throws IOException {
    Path directory = Path.of(System.getProperty("spanwright.corpus"), "dot");
    try (CsvReader<NamedCsvRecord> rows =
        CsvReader.builder()
            .fieldSeparator('\t')
            .ofNamedCsvRecord(directory.resolve("expected.tsv"))) {
      return rows.stream().map(row -> loadInstance(directory, row)).toList();
    }
  }

  private static SolvedInstance loadInstance(Path directory, NamedCsvRecord row) {
    LoadOptions options =
        LoadOptions.defaults().withPlatform("identical:" + row.getField("processors"));
    return new SolvedInstance(
        Datasets.load(directory.resolve(row.getField("file")).toString(), options),
        Double.parseDouble(row.getField("optimal_length")));
  }

  @Test
  void bestFinds90PercentOfOptimaWithReducedSteps() throws IOException {
    double[] ratios =
        loadInstances().stream()
            .mapToDouble(instance -> instance.computeRatioToOptimum("best[steps=1e8]"))
            .toArray();
    assertThat(Arrays.stream(ratios).filter(ratio -> ratio == 1).count() * 10)
        .isGreaterThanOrEqualTo(ratios.length * 9L);
    assertThat(Arrays.stream(ratios).average().orElseThrow()).isBetween(1.0, 1.005);
  }

  @Test
  void exactSolvesSmallGraphsOptimally() throws IOException {
    assertThat(
            loadInstances().stream()
                .filter(instance -> BranchAndBoundScheduler.isFastOn(instance.problem)))
        .isNotEmpty()
        .allMatch(instance -> instance.computeRatioToOptimum("exact") == 1);
  }
}
