package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForecastCommandTest {
  @TempDir private Path directory;

  private Path writeSeriesFile(String text) throws IOException {
    return Files.writeString(directory.resolve("load.csv"), text);
  }

  @Test
  void printsForecastAndError() throws IOException {
    CommandResult result =
        CommandResult.of("forecast", writeSeriesFile("load\n2\n4\n6\n8\n"), "--json");
    assertThat(result.stderr()).isEmpty();
    assertThat(result.stdout().replaceAll("\\s", ""))
        .startsWith("{")
        .contains("\"method\":\"last-value\",\"next\":8,\"mae\":2,");
  }

  @Test
  void reportsNullErrorForSingleMeasurement() throws IOException {
    assertThat(
            CommandResult.of("forecast", writeSeriesFile("5\n"), "--json")
                .stdout()
                .replaceAll("\\s", ""))
        .contains("\"next\":5,\"mae\":null");
  }

  @Test
  void listsMethodsForSelectedColumn() throws IOException {
    Path seriesFile = writeSeriesFile("cpu,disk\n1,10\n2,20\n3,30\n");
    CommandResult result =
        CommandResult.of(
            "forecast", seriesFile, "--column", "disk", "--methods", "--squared", "--csv");
    assertThat(result.stdout().lines()).hasSize(19).element(1).isEqualTo("last-value,30,10,10");
    assertThat(CommandResult.of("forecast", seriesFile).exitCode()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"4l.2", "41..2", "~41.2", "41.2#"})
  void rejectsMalformedFirstValue(String firstValue) throws IOException {
    CommandResult result =
        CommandResult.of("forecast", writeSeriesFile(firstValue + "\n39.8\n44.1\n"));
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stderr()).contains("line 1", firstValue);
  }

  @Test
  void acceptsHeaderContainingDigits() throws IOException {
    for (String header : List.of("5-min-load", "1/s", "ec2")) {
      assertThat(CommandResult.of("forecast", writeSeriesFile(header + "\n39.8\n44.1\n")).stderr())
          .isEmpty();
    }
    assertThat(CommandResult.of("forecast", writeSeriesFile("O.5\n0.4\n0.6\n")).stderr())
        .contains("'O.5' as the heading");
  }
}
