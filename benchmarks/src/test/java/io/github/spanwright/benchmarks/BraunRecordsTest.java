package io.github.spanwright.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.heuristics.bound.Bounds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
    named = "spanwright.corpus",
    matches = ".+",
    disabledReason = "the property spanwright.corpus does not name the directory of public files")
class BraunRecordsTest {
  private final Path directory = Path.of(System.getProperty("spanwright.corpus"), "braun");

  private List<NamedCsvRecord> readRows() throws IOException {
    try (CsvReader<NamedCsvRecord> rows =
        CsvReader.builder()
            .fieldSeparator('\t')
            .ofNamedCsvRecord(directory.resolve("expected.tsv"))) {
      return rows.stream().toList();
    }
  }

  private Problem loadProblem(NamedCsvRecord row) {
    return Datasets.load(directory.resolve(row.getField("file")).toString());
  }

  private static double getPublishedBound(NamedCsvRecord row) {
    return Double.parseDouble(row.getField("lp_bound"));
  }

  /** The published values are truncated to three decimals. */
  @Test
  void boundMatchesPublishedLpRelaxation() throws IOException {
    assertThat(readRows())
        .hasSizeGreaterThanOrEqualTo(12)
        .allSatisfy(
            row ->
                assertThat(Bounds.of(loadProblem(row)).seconds())
                    .isCloseTo(getPublishedBound(row) + 0.0005, within(0.0006)));
  }

  @Test
  void shortSearchHasSmallMeanGap() throws IOException {
    double gapSum = 0;
    for (NamedCsvRecord row : readRows().subList(0, 12)) {
      Schedule schedule = Heuristics.named("best[steps=40000000]").schedule(loadProblem(row));
      ScheduleValidator.validate(schedule);
      gapSum += schedule.makespan() / getPublishedBound(row) - 1;
    }
    assertThat(gapSum / 12).isBetween(0.0, 0.004);
  }
}
