package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import io.github.spanwright.datasets.Scenarios;
import io.github.spanwright.datasets.format.MappingFile;
import io.github.spanwright.datasets.format.PlatformFile;
import io.github.spanwright.datasets.format.ProblemFile;
import io.github.spanwright.datasets.format.ScheduleFile;
import io.github.spanwright.simulation.scenario.Drift;
import io.github.spanwright.simulation.scenario.Scenario;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks the two compatibility guarantees against the fixtures in {@code released/}, which record a
 * release and must never be edited. {@link ManualCodeTest} compiles that release's Java examples.
 */
class ReleaseCompatibilityTest {
  private static final Path RELEASED_DIRECTORY = Path.of("src/test/resources/released");

  @TempDir private Path directory;

  /** Each line is a class and those of its members that the released manual shows. */
  static List<String> listReleasedNames() throws IOException {
    return Files.readAllLines(RELEASED_DIRECTORY.resolve("names.txt"));
  }

  @ParameterizedTest
  @MethodSource("listReleasedNames")
  void releasedNamesArePublic(String line) throws ClassNotFoundException {
    List<String> names = List.of(line.split(" "));
    Class<?> type = Class.forName("io.github.spanwright." + names.get(0));

    assertThat(Modifier.isPublic(type.getModifiers())).isTrue();
    assertThat(
            Stream.<Member>concat(Stream.of(type.getMethods()), Stream.of(type.getFields()))
                .map(Member::getName))
        .containsAll(names.subList(1, names.size()));
  }

  @Test
  void problemPlatformScheduleAndMappingFilesLoadUnchanged() throws IOException {
    Problem problem = ProblemFile.read(copyFixture("problem.json"));
    ProblemFile.write(problem, directory.resolve("problem.copy"));
    PlatformFile.write(
        PlatformFile.read(copyFixture("platform.json")), directory.resolve("platform.copy"));
    Schedule schedule = ScheduleFile.read(copyFixture("schedule.json"), problem);
    ScheduleValidator.validate(schedule);
    ScheduleFile.write(schedule, directory.resolve("schedule.copy"));
    MappingFile.write(
        MappingFile.read(copyFixture("mapping.json"), problem), directory.resolve("mapping.copy"));

    for (String kind : List.of("problem", "platform", "schedule", "mapping")) {
      assertThat(directory.resolve(kind + ".copy"))
          .hasSameTextualContentAs(directory.resolve(kind + ".json"));
    }
  }

  @Test
  void scenarioFileLoads() throws IOException {
    Scenario scenario = Scenarios.load(copyFixture("scenario.json").toString());

    assertThat(scenario.policy()).isEqualTo("contingency[interval=250]");
    assertThat(scenario.drift()).isEqualTo(new Drift(0.2, 0.4, 120));
    assertThat(scenario.transfersPerSite()).isEqualTo(4);
    assertThat(scenario.pilots()).isPresent();
  }

  @Test
  void sweepRetainsStoredResults() throws IOException {
    copyFixture("problem.json");
    copyFixture("platform.json");
    Path resultsPath = copyFixture("sweep.results.jsonl");
    String storedText = Files.readString(resultsPath);

    assertThat(runCommand("sweep", copyFixture("sweep.json").toString())).isZero();
    assertThat(Files.readString(resultsPath)).startsWith(storedText).contains("\"code\"");
  }

  @Test
  void exportDirectoryIsRecognizedAndReplaced() throws IOException {
    Path exportDirectory = copyFixture("export");
    // Git does not store empty directories.
    Files.createDirectories(exportDirectory.resolve("logs/0"));

    assertThat(
            runCommand(
                "export",
                copyFixture("problem.json").toString(),
                "--to=dagman",
                "-H=heft",
                "-o",
                exportDirectory.toString()))
        .isZero();
    assertThat(exportDirectory.resolve("release.sh")).exists();
  }

  private static int runCommand(String... arguments) {
    return Main.runCommand(new StringWriter(), new StringWriter(), false, arguments);
  }

  private Path copyFixture(String name) throws IOException {
    Path fixtures = RELEASED_DIRECTORY.resolve("formats");
    try (Stream<Path> paths = Files.walk(fixtures.resolve(name))) {
      for (Path path : paths.toList()) {
        Files.copy(path, directory.resolve(fixtures.relativize(path).toString()));
      }
    }
    return directory.resolve(name);
  }
}
