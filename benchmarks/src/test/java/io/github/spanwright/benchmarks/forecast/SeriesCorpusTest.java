package io.github.spanwright.benchmarks.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.github.spanwright.core.forecast.Forecast;
import io.github.spanwright.core.forecast.Forecaster;
import io.github.spanwright.datasets.series.Series;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
    named = "spanwright.corpus",
    matches = ".+",
    disabledReason = "the property spanwright.corpus does not name the directory of public files")
class SeriesCorpusTest {
  @TestFactory
  List<DynamicTest> forecastErrorIsCloseToBestIndividualMethod() throws IOException {
    Path corpusDirectory = Path.of(System.getProperty("spanwright.corpus"), "series");
    try (CsvReader<NamedCsvRecord> table =
        CsvReader.builder()
            .fieldSeparator('\t')
            .ofNamedCsvRecord(corpusDirectory.resolve("expected.tsv"))) {
      List<NamedCsvRecord> series = table.stream().toList();
      assertThat(series).isNotEmpty();
      return series.stream()
          .map(row -> dynamicTest(row.getField("file"), () -> checkSeries(corpusDirectory, row)))
          .toList();
    }
  }

  private static void checkSeries(Path corpusDirectory, NamedCsvRecord row) {
    Forecaster forecaster = Forecaster.leastAbsoluteError();
    Series.read(corpusDirectory.resolve(row.getField("file")), null, Assertions::fail)
        .streamValues()
        .forEach(forecaster::update);
    assertThat(forecaster.count()).isEqualTo(Long.parseLong(row.getField("samples")));
    List<Forecast> methods = forecaster.listMethodForecasts();
    double lastValueError = Double.parseDouble(row.getField("mae_last_value"));
    double runningMeanError = Double.parseDouble(row.getField("mae_running_mean"));
    assertThat(methods.get(0).mae()).isCloseTo(lastValueError, within(1e-6));
    assertThat(methods.get(1).mae()).isCloseTo(runningMeanError, within(1e-6));
    double minError = methods.stream().mapToDouble(Forecast::mae).min().orElseThrow();
    assertThat(forecaster.forecast().mae())
        .isLessThanOrEqualTo(1.05 * minError)
        .isLessThanOrEqualTo(Math.min(lastValueError, runningMeanError));
  }
}
