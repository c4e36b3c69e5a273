package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.export.Exports;
import io.github.spanwright.heuristics.transform.Transformations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileVersionsTest {
  private static final String TWO_WRITER_DAX =
      """
      <adag name="logs">
        <job id="a" name="fit" runtime="1"><uses file="log" link="output" size="1"/></job>
        <job id="b" name="fit" runtime="1"><uses file="log" link="output" size="1"/></job>
      </adag>
      """;

  @Test
  void preservesLogicalFileNameAcrossTransformationAndSerialization(@TempDir Path directory)
      throws IOException {
    Path daxFile = Files.writeString(directory.resolve("logs.dax"), TWO_WRITER_DAX);
    Problem clusteredProblem =
        Transformations.named("cluster[size=2]").apply(Datasets.load(daxFile.toString())).problem();
    Path problemFile = directory.resolve("merged.json");
    Path yamlFile = directory.resolve("merged.yml");

    Exports.named("problem").write(clusteredProblem, problemFile);
    Exports.named("pegasus").write(Datasets.load(problemFile.toString()), yamlFile);

    assertThat(clusteredProblem.workflow().getTaskCount()).isOne();
    assertThat(Files.readString(yamlFile)).containsOnlyOnce("lfn: \"log\"").doesNotContain("log#");
  }
}
