package io.github.spanwright.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.datasets.format.PlatformFile;
import io.github.spanwright.datasets.format.ProblemFile;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DatasetsTest {
  private static final LoadOptions DEFAULTS = LoadOptions.defaults();
  private static final String ONE_TASK =
      "{\"format\": \"spanwright-problem/1\", \"tasks\": [{\"id\": \"a\", \"work\": 2}]}";

  @TempDir Path tempDirectory;

  /** Returns the datasets that support scaling. {@link StreamDatasetsTest} covers the others. */
  static List<String> getScalableDatasetNames() {
    return Datasets.getRegistry().getNames().stream()
        .filter(name -> !name.startsWith("stream-"))
        .toList();
  }

  private static String serializeProblem(String source, LoadOptions options) throws IOException {
    StringWriter out = new StringWriter();
    ProblemFile.write(Datasets.load(source, options), out);
    return out.toString();
  }

  @ParameterizedTest
  @MethodSource("getScalableDatasetNames")
  void generationIsDeterministicForSeed(String name) throws IOException {
    LoadOptions smallScale = DEFAULTS.withScale(name.contains("lgu") ? 0.002 : 0.1);
    String firstJson = serializeProblem(name, smallScale);
    assertThat(serializeProblem(name, smallScale))
        .isEqualTo(firstJson)
        .contains("\"name\": \"" + name + "\"");
    // mcell and scam use no random values.
    assertThat(serializeProblem(name, smallScale.withSeed(2)).equals(firstJson))
        .isEqualTo(List.of("mcell", "scam").contains(name));
  }

  /**
   * Published results depend on these random values. The hashes are identical on Java 17 and 25.
   */
  @ParameterizedTest
  @CsvSource({
    "cybershake-10k, -288709291, 1902161450",
    "overlap, -1117569210, 1881408274",
    "etc-s-lohi, 528413614, 1"
  })
  void generatedValuesMatchPublishedHashes(
      String name, int expectedWorkHash, int expectedBytesHash) {
    Workflow workflow = Datasets.load(name).workflow();
    assertThat(workflow.tasks().stream().map(Task::work).toList().hashCode())
        .isEqualTo(expectedWorkHash);
    assertThat(workflow.files().stream().map(DataFile::bytes).toList().hashCode())
        .isEqualTo(expectedBytesHash);
  }

  @ParameterizedTest
  @CsvSource({"osg-20, 2000, PADS", "osg-20-teragrid, 2400, TeraGrid", "small-grid, 20, store"})
  void deliversResultsToHomeSiteOfSelectedPlatform(String platform, int hostCount, String home) {
    for (String name : List.of("cybershake-lgu", "cybershake-lgu-dag", "mcell")) {
      Problem problem = Datasets.load(name, DEFAULTS.withScale(0.002).withPlatform(platform));
      assertThat(problem.platform().getHostCount()).isEqualTo(hostCount);
      assertThat(problem.workflow().files().stream().flatMap(file -> file.deliverTo().stream()))
          .containsOnly(home);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      cybershake-1k                        | did you mean 'cybershake-10k'?
      mcel[cost=0.5]                       | did you mean 'mcell'?
      mcell[cots=4]                        | did you mean 'cost'?
      mcell[order=shufled]                 | did you mean 'shuffled'?
      missing/problem.json                 | no such file
      overlap[files=2,inputs=3]            | cannot read 3 of 2 files
      overlap[tasks=2e9]                   | at most 10,000,000 tasks
      etc-i-hihi[tasks=1e7,machines=1000]  | 200,000,000 cells
      etc-i-hihi[tasks=0]                  | tasks must be an integer from 1
      """)
  void rejectsInvalidSource(String source, String expectedMessage) {
    RejectionAssertions.assertRejected(() -> Datasets.load(source), expectedMessage);
  }

  @ParameterizedTest
  @MethodSource("getScalableDatasetNames")
  void rejectsExcessiveScaleBeforeAllocation(String name) {
    RejectionAssertions.assertRejected(
        () -> Datasets.load(name, DEFAULTS.withScale(1e12)), "at most");
  }

  @Test
  void rejectsUnsupportedOptions() throws IOException {
    String file = Files.writeString(tempDirectory.resolve("p"), ONE_TASK).toString();
    RejectionAssertions.assertRejected(
        () -> Datasets.load(file, DEFAULTS.withScale(2)), file, "--scale");
    RejectionAssertions.assertRejected(
        () -> Datasets.load(file, DEFAULTS.withMachines(2)), file, "--machines");
    RejectionAssertions.assertRejected(
        () -> Datasets.load("mcell", DEFAULTS.withMachines(2)), "--machines");
    RejectionAssertions.assertRejected(
        () -> Datasets.load("etc-c-hihi", DEFAULTS.withPlatform("osg-20")), "--platform");
    RejectionAssertions.assertRejected(
        () -> Datasets.load("etc-c-hihi[machines=3]", DEFAULTS.withMachines(4)), "disagree");
    RejectionAssertions.assertRejected(() -> DEFAULTS.withScale(Double.NaN), "--scale");
    RejectionAssertions.assertRejected(() -> DEFAULTS.withMachines(0), "--machines");
    RejectionAssertions.assertRejected(() -> Platforms.load("osg20"), "did you mean 'osg-20'?");
  }

  @Test
  void usesSelectedOrDefaultPlatformWhenFileHasNone() throws IOException {
    String file = Files.writeString(tempDirectory.resolve("p.json"), ONE_TASK).toString();
    List<String> notices = new ArrayList<>();
    LoadOptions options = DEFAULTS.withNotices(notices::add);
    Path platform = tempDirectory.resolve("platform.json");
    PlatformFile.write(Platform.builder().site("solo", Pool.of(3, 1)).build(), platform);

    assertThat(
            Datasets.load(file, options.withPlatform(platform.toString()))
                .platform()
                .getHostCount())
        .isEqualTo(3);
    assertThat(notices).isEmpty();
    assertThat(Datasets.load(file, options).platform().getHostCount()).isEqualTo(20);
    assertThat(notices).singleElement().asString().contains(file, "small-grid");
  }
}
