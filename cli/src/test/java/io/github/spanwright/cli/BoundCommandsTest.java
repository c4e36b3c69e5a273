package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the worked example of docs/bounds.md. */
class BoundCommandsTest {
  private static final String PROBLEM_JSON =
      """
      {"format": "spanwright-problem/1", "name": "three",
       "platform": {"sites": [{"id": "a", "hosts": [{}]}, {"id": "b", "hosts": [{}]}]},
       "tasks": [{"id": "x", "times": {"a": 2, "b": 8}},
                 {"id": "y", "times": {"a": 3, "b": 6}},
                 {"id": "z", "times": {"a": 4, "b": 2}}]}
      """;

  private Path problemFile;

  @BeforeEach
  void writeProblem(@TempDir Path directory) throws IOException {
    problemFile = Files.writeString(directory.resolve("three.json"), PROBLEM_JSON);
  }

  @Test
  void describePrintsBoundCertificateWeights() {
    assertThat(CommandResult.of("describe", problemFile, "--weights").stdout())
        .startsWith("three: these weights prove 4 s");
    List<String> lines =
        CommandResult.of("describe", problemFile, "--weights", "--csv").stdout().lines().toList();
    assertThat(lines).hasSize(3).startsWith("site,hosts,speed,weight", "a,1,1,1");
    assertThat(Double.parseDouble(lines.get(2).split(",")[3])).isCloseTo(0.5, within(1e-6));
  }

  @Test
  void compareReportsBindingLowerBound() {
    assertThat(CommandResult.of("compare", problemFile, "-H", "mct", "--json").stdout())
        .contains("\"lowerBound\": 4,", "\"boundSetBy\": \"the capacity of the hosts\"");
  }
}
