package io.github.spanwright.benchmarks.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.heuristics.streaming.Mappers;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReferenceLdpTest {
  @ParameterizedTest
  @CsvSource({
    "stream-01, 20",
    "stream-02, 20",
    "stream-03, 20",
    "stream-05, 10",
    "stream-08, 5",
    "stream-16, 1",
    "scam, 1"
  })
  void ldpMatchesReferenceOnStreams(String source, int seedCount) {
    for (int seed = 1; seed <= seedCount; seed++) {
      assertSameMapping(Datasets.load(source, LoadOptions.defaults().withSeed(seed)));
    }
  }

  /**
   * Covers shared files, pools, deliveries, many ties, and table rows whose mappings diverge early.
   */
  @ParameterizedTest
  @CsvSource({"cybershake-stream, 0.25", "mcell, 0.1", "overlap, 0.2", "etc-i-hihi, 0.4"})
  void ldpMatchesReferenceOnGrids(String source, double scale) {
    Problem problem = Datasets.load(source, LoadOptions.defaults().withScale(scale));
    assertSameMapping(problem);
    assertSameMapping(problem.withCostModel((task, work, site, pool) -> Math.ceil(work / 100)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "batch/dag/problem",
        "batch/routes/problem",
        "batch/ties/problem",
        "streaming/modules-10"
      })
  void ldpMatchesReferenceOnCaseFiles(String name) {
    assertSameMapping(Datasets.load("src/test/resources/cases/" + name + ".json"));
  }

  private static void assertSameMapping(Problem problem) {
    assertThat(getHostIndexes(Mappers.named("ldp").map(problem)))
        .isEqualTo(getHostIndexes(new ReferenceLdp().map(problem)));
  }

  private static int[] getHostIndexes(Mapping mapping) {
    return IntStream.range(0, mapping.problem().workflow().getTaskCount())
        .map(mapping::hostOf)
        .toArray();
  }
}
