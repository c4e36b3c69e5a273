package io.github.spanwright.datasets.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the test inputs, a tilde represents a line break. */
class SeriesTest {
  @TempDir private Path directory;
  private final List<String> notices = new ArrayList<>();

  private Series readSeries(String text, @Nullable String column) throws IOException {
    Path file = Files.writeString(directory.resolve("load.csv"), text.replace('~', '\n'));
    return Series.read(file, column, notices::add);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "7.5~3~12.25",
        "\ufeffload\r~7.5\r~\r~3\r~12.25\r~",
        "CPU load~7,5~3,0~12,25",
        "7,5~3~12,25",
        "7.5%~3%~12.25%",
        "7.5 MB/s~3 MB/s~12.25 MB/s",
        "\"7,5\"~\"3\"~\"12,25\"",
        ",7.5,~,3,~,12.25,",
        "timestamp,value~2024-01-31 23:55:00,7.5~2024-02-01 00:00:00,3~2024-02-01 00:05:00,1.225E1",
        "Zeit;Last~31.01.2024 23:55;7,5~01.02.2024 00:00;3~01.02.2024 00:05;12,25",
        "2024-01-31 23:55:00 7,5~2024-02-01 00:00:00 3,0~2024-02-01 00:05:00 12,25",
        "date\ttime\tload~1/31/24\t11:55 PM\t7.5~2/1/24\t12:00 AM\t3~2/1/24\t1:05 AM\t12.25",
        "23:55:00|7.5~00:00:00|3~00:05:00|12.25",
        "1706745300,7.5~1706745600,3~1706745900,12.25",
        "1706745300 7.5~1706745600 3~1706745900 12.25",
        ",load~0,7.5~1,3~2,12.25",
        "run,time~1,7.5~2,3~3,12.25",
        "Time (s),Load~0,7.5~60,3~120,12.25",
        "# t load~0 7.5~60 3~120 12.25",
        "host,min,Value~n1,0,7.5~n1,1,3~n1,0,12.25",
        "2024-10-27T02:50:00+02:00,7.5~2024-10-27T02:10:00+01:00,3~2024-10-27T01:20:00Z,12.25",
        "\"Jan 31, 2024\",7.5~\"Feb 1, 2024\",3~\"Feb 2, 2024\",12.25",
        "00:00:07.5~00:00:03~00:00:12.25"
      })
  void readsSupportedLayoutsWithoutNotices(String text) throws IOException {
    assertThat(readSeries(text, null).streamValues()).containsExactly(7.5, 3.0, 12.25);
    assertThat(notices).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Load in 2024~~day,load~2024-01-01,7.5~2024-01-02,3~2024-01-03,12.25      | above line 3
          sep=;~Step;300~day;load~2024-01-01;7,5~2024-01-02;3~2024-01-03;12,25     | above line 3
          2024-01-03,12.25~2024-01-02,3~2024-01-01,7.5                             | newest row
          13/01/2024,12.25~02/01/2024,3~01/01/2024,7.5                             | newest row
          00:05,12.25~00:04,3~00:00,7.5                                            | newest row
          epoch,load~20,3~30,12.25~10,7.5                                          | sorted them
          load~NaN~7.5~#N/A~3~null~12.25                                           | 3 rows
          day,load~2024-01-01,7.5~2024-01-02,3~2024-01-03,12.25~Average,7.58       | line 5
          load~7.5~3~load~12.25                                                    | line 4
          """)
  void reportsSkippedOrReorderedRows(String text, String expectedNotice) throws IOException {
    assertThat(readSeries(text, null).streamValues()).containsExactly(7.5, 3.0, 12.25);
    assertThat(notices).anyMatch(line -> line.contains(expectedNotice));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ~                                                  | found no measurements
          load~high~low                                      | found no measurements
          7,5~3,1~12,25                                      | '7,5' may be one number or two
          7 500~3 100~12 250                                 | may be one number or two
          bytes~1,500~3,100                                  | decimals or thousands
          cpu,memory~1,2~3,4                                 | --column from 'cpu', 'memory'
          load~1~2~two~4                                     | line 4: 'two' is not a number
          load~1~2~Infinity~4                                | line 4: 'Infinity' is not a number
          day,load~2024-01-01,x~2024-01-02,2~2024-01-03,3    | line 2: 'x' is not a number
          900 kB/s~1.2 MB/s                                  | line 2: '1.2 MB/s' is not in kB/s
          day,load~2024-01-01,7,5~2024-01-02,3,1             | line 2: the row has 3 cells
          day,load~2024-01-01,1~2024-01-02,2~,3              | line 4: '' is not a date
          timestamp,load~1706745300,~1706745600,             | no column looks like measurements
          01/02/2024,1~03/01/2024,2~02/03/2024,3~01/01/2024,4 | day or the month first
          """)
  void rejectsInvalidInputWithReason(String text, String expectedMessage) {
    assertThatThrownBy(() -> readSeries(text, null))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("load.csv: ")
        .hasMessageContaining(expectedMessage);
  }

  @Test
  void parsesGroupedDigitsAsNumber() throws IOException {
    assertThat(readSeries("bytes~1,002,000~3,000,001", null).streamValues())
        .containsExactly(1002e3, 3000001.0);
  }

  @Test
  void selectsColumnByHeadingOrNumber() throws IOException {
    String text = "CPU (%),Free memory~1,\"2,000.5 MB\"~3,4 MB";
    assertThat(readSeries(text, "cpu").streamValues()).containsExactly(1.0, 3.0);
    Series memory = readSeries(text, "2");
    assertThat(memory.streamValues()).containsExactly(2000.5, 4.0);
    assertThat(List.of(memory.getColumnName(), memory.getUnit()))
        .containsExactly("Free memory", "MB");
    assertThatThrownBy(() -> readSeries(text, "Free memroy")).hasMessageContaining("did you mean");
  }
}
