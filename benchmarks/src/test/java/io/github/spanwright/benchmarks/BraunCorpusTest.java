package io.github.spanwright.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.github.spanwright.benchmarks.compare.ScheduleMetrics;
import io.github.spanwright.core.bound.LowerBound;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.heuristics.Heuristics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
    named = "spanwright.corpus",
    matches = ".+",
    disabledReason = "the property spanwright.corpus does not name the directory of public files")
class BraunCorpusTest {
  private static final List<String> RULES =
      List.of("min-min", "max-min", "sufferage", "sufferage-passes", "mct", "met", "olb");

  /**
   * The published table sums doubles, whereas the library rounds each run time to a microsecond.
   */
  private static final double ROUNDING_SECONDS_PER_TASK = 0.5e-6;

  /** Where rounding breaks ties, it changes the makespans of public instances by up to 4.7%. */
  private static final double TIE_RELATIVE_TOLERANCE = 0.05;

  @TestFactory
  List<DynamicTest> matchesPublishedMakespans() throws IOException {
    Path directory = Path.of(System.getProperty("spanwright.corpus"), "braun");
    try (CsvReader<NamedCsvRecord> rows =
        CsvReader.builder()
            .fieldSeparator('\t')
            .ofNamedCsvRecord(directory.resolve("expected.tsv"))) {
      List<DynamicTest> tests =
          rows.stream()
              .map(row -> dynamicTest(row.getField("file"), () -> assertMakespans(directory, row)))
              .toList();
      assertThat(tests).hasSizeGreaterThanOrEqualTo(12);
      return tests;
    }
  }

  private static void assertMakespans(Path directory, NamedCsvRecord row) {
    Problem problem =
        Datasets.load(
            directory.resolve(row.getField("file")).toString(),
            LoadOptions.defaults().withMachines(Integer.parseInt(row.getField("machines"))));
    int taskCount = Integer.parseInt(row.getField("tasks"));
    assertThat(problem.workflow().getTaskCount()).isEqualTo(taskCount);
    boolean tieSensitive = row.getField("tie_sensitive").equals("yes");
    for (String rule : RULES) {
      double expected = Double.parseDouble(row.getField(rule));
      double makespan = ScheduleMetrics.of(Heuristics.named(rule).schedule(problem)).makespan();
      double tolerance =
          tieSensitive ? expected * TIE_RELATIVE_TOLERANCE : taskCount * ROUNDING_SECONDS_PER_TASK;
      assertThat(makespan).as(rule).isCloseTo(expected, within(tolerance));
      assertThat(LowerBound.of(problem).seconds()).isLessThanOrEqualTo(makespan);
    }
  }
}
