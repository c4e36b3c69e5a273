package io.github.spanwright.datasets.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.datasets.RejectionAssertions;
import io.github.spanwright.datasets.export.Exports;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProblemFileTest {
  /** A problem that uses every key, in the writer's layout. */
  private static final String ALL_KEYS_JSON =
      """
      {
       "format": "spanwright-problem/1",
       "name": "say \\"é\\"",
       "platform": {
        "home": "store",
        "sites": [
         {"id": "east", "hosts": [{"count": 4, "speed": 1.2, "from": 3, "until": 900.5}]},
         {"id": "store"}
        ],
        "routers": [
         "hub"
        ],
        "links": [
         {"from": "store", "to": "hub", "bandwidth": 125000000, "latency": 0.02, "perFile": 0.5},
         {"from": "hub", "to": "east", "bandwidth": 25, "busyUntil": 7, "oneWay": true},
         {"from": "east", "to": "store", "bandwidth": 0.5, "contention": false}
        ],
        "routes": [
         ["store", "hub", "east"]
        ]
       },
       "files": [
        {"id": "mesh", "bytes": 20058636289, "at": ["store", {"site": "east", "time": 12}]},
        {"id": "peak", "bytes": 0, "deliverTo": "store"}
       ],
       "tasks": [
        {"id": "a", "type": "cut", "work": 175.12, "inputs": ["mesh"], "outputs": ["peak"]},
        {"id": "b", "times": {"east": 0.1}, "release": 4, "cores": 2, "after": ["c"]},
        {"id": "c", "work": 0, "sites": ["east"]}
       ]
      }
      """;

  @TempDir Path tempDirectory;

  private Problem readProblem(String text) throws IOException {
    return ProblemFile.read(Files.writeString(tempDirectory.resolve("p.json"), text));
  }

  private static String serializeProblem(Problem problem) throws IOException {
    StringWriter out = new StringWriter();
    ProblemFile.write(problem, out);
    return out.toString();
  }

  @Test
  void roundTripsAllKeys() throws IOException {
    assertThat(serializeProblem(readProblem(ALL_KEYS_JSON))).isEqualTo(ALL_KEYS_JSON);
    assertThat(serializeProblem(readProblem("\ufeff" + ALL_KEYS_JSON.replace("\n", "\r\n"))))
        .isEqualTo(ALL_KEYS_JSON);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cybershake-lgu-dag", "etc-s-hihi", "overlap"})
  void roundTripsGeneratedProblemsExactly(String name) throws IOException {
    Problem problem = Datasets.load(name, LoadOptions.defaults().withScale(0.02));
    Problem reloaded = readProblem(serializeProblem(problem));
    assertThat(reloaded.workflow().totalWork()).isEqualTo(problem.workflow().totalWork());
    assertThat(serializeProblem(reloaded)).isEqualTo(serializeProblem(problem));
  }

  @Test
  void acceptsAnyKeyOrderAndAppliesDefaults() throws IOException {
    Problem problem =
        readProblem(
            """
        {"tasks": [{"inputs": ["f"], "work": 2, "id": "t"}], "files": [{"bytes": 1.25e8, "id": "f"}],
         "platform": {"sites": [{"hosts": [{}], "id": "s"}]}, "format": "spanwright-problem/1"}
        """);
    assertThat(problem.name()).isEqualTo("p.json");
    assertThat(problem.platform().pool(0)).isEqualTo(Pool.of(1, 1));
    assertThat(problem.workflow().task("t").inputs())
        .extracting(DataFile::bytes)
        .containsExactly(125_000_000L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      "work": 175.12  | "wrok": 1             | line 27, column 30: unknown task key 'wrok'; did you mean 'work'?
      "work": 175.12  | "work": 1, "work": 2  | line 27, column 41: a task has the key 'work' twice
      "work": 175.12  | "work": "1"           | expected a number for 'work', but found the string '1'
      "work": 175.12  | "work": -1            | task 'a': work must be from 0 s
      "speed": 1.2    | "speed": null         | line 7, column 51: expected a number for 'speed'
      "bytes": 0      | "bytes": 0.5          | expected an integer
      "bytes": 0      | "bytes": 1e999999999  | expected an integer
      "bytes": 0,     | ` `                   | lacks the key 'bytes'
      "bytes": 0      | "bytes": 0, "at": []  | is stored at no site
      "count": 4      | "count": 4e9          | expected an integer
      "east": 0.1     | "east": 1, "east": 2  | two times for one site
      ["mesh"]        | "mesh"                | expected a list in [ ] for 'inputs'
      ["mesh"]        | ["mush"]              | task 'a' reads unknown file 'mush'; did you mean 'mesh'?
      ["mesh"]        | ["mesh",]             | not valid JSON
      "id": "c"       | "id": "a"             | two tasks have the id 'a'
      problem/1       | problem/2             | another release
      problem/1       | schedule/1            | give a file of that kind
      """)
  void reportsErrorsWithLocation(String validText, String invalidText, String message) {
    RejectionAssertions.assertRejected(
        () -> readProblem(ALL_KEYS_JSON.replace(validText, invalidText)), "p.json: ", message);
  }

  @Test
  void rejectsTruncatedFileOrTrailingContent() {
    for (int length = 0; length < ALL_KEYS_JSON.length() - 1; length += 7) {
      String prefix = ALL_KEYS_JSON.substring(0, length);
      RejectionAssertions.assertRejected(() -> readProblem(prefix), "p.json: line ");
    }
    RejectionAssertions.assertRejected(
        () -> readProblem(ALL_KEYS_JSON + ALL_KEYS_JSON), "unexpected content after");
  }

  @Test
  void reportsUnsupportedEncoding() throws IOException {
    Path file =
        Files.writeString(
            tempDirectory.resolve("p.json"), ALL_KEYS_JSON, StandardCharsets.UTF_16LE);
    RejectionAssertions.assertRejected(
        () -> ProblemFile.read(file), "UTF-16 text without a byte order mark");
  }

  @Test
  void exportsPlatformSeparately() throws IOException {
    Problem problem = readProblem(ALL_KEYS_JSON);
    Path file = tempDirectory.resolve("platform.json");
    Exports.named("platform").write(problem, file);

    assertThat(serializeProblem(problem.withPlatform(PlatformFile.read(file))))
        .isEqualTo(ALL_KEYS_JSON);
    RejectionAssertions.assertRejected(() -> Exports.named("platfrom"), "did you mean 'platform'?");
  }
}
