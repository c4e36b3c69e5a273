package io.github.spanwright.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.github.spanwright.cli.terminal.ExceptionHandler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs commands on seeded mutations of a sample file of every input format. For a longer run, set
 * {@code -Dspanwright.mutations=5000}.
 */
class CorruptedInputTest {
  private static final int MUTATION_COUNT = Integer.getInteger("spanwright.mutations", 20);
  private static final Path SAMPLE_DIRECTORY = Path.of("src/test/resources/samples");

  @TempDir Path directory;

  @BeforeEach
  void copySamples() throws IOException {
    try (Stream<Path> samples = Files.list(SAMPLE_DIRECTORY)) {
      for (Path sample : samples.toList()) {
        Files.copy(sample, directory.resolve(sample.getFileName()));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          problem.json,   compare problem.json -H min-min
          platform.json,  compare tasks.csv -H heft --platform platform.json
          schedule.json,  validate problem.json schedule.json
          mapping.json,   validate problem.json mapping.json
          braun.txt,      compare braun.txt -H min-min
          matrix.csv,     compare matrix.csv -H sufferage
          workflow.dax,   compare workflow.dax -H mct
          workflow.yml,   compare workflow.yml -H mct
          trace.json,     compare trace.json -H mct
          trace.json,     metrics trace.json
          old-trace.json, calibrate old-trace.json
          graph.dot,      compare graph.dot -H heft
          tasks.csv,      compare tasks.csv -H mct
          runtimes.csv,   describe tasks.csv --runtimes runtimes.csv --replace-runtimes
          log.csv,        calibrate log.csv --platform platform.json
          series.csv,     forecast series.csv
          scenario.json,  simulate problem.json -H mct --scenario scenario.json
          sweep.json,     sweep sweep.json
          results.jsonl,  sweep sweep.json -o results.jsonl
          """)
  void mutatedInputYieldsResultOrErrorMessage(String sample, String command) throws IOException {
    Object[] arguments = Arrays.stream(command.split(" ")).map(this::resolveFileArgument).toArray();
    CommandResult baselineResult = CommandResult.of(arguments);
    assertThat(baselineResult.exitCode()).as(baselineResult.stderr()).isZero();
    byte[] originalBytes = Files.readAllBytes(SAMPLE_DIRECTORY.resolve(sample));
    InputMutator mutator = new InputMutator(command.hashCode());
    for (int i = 0; i < MUTATION_COUNT; i++) {
      byte[] mutatedBytes = mutator.mutateBytes(originalBytes);
      Files.write(directory.resolve(sample), mutatedBytes);
      assertThatCode(() -> assertNoUnhandledFailure(CommandResult.of(arguments)))
          .as(() -> new String(mutatedBytes, UTF_8))
          .doesNotThrowAnyException();
    }
  }

  private Object resolveFileArgument(String argument) {
    return argument.contains(".") ? directory.resolve(argument) : argument;
  }

  private static void assertNoUnhandledFailure(CommandResult result) {
    assertThat(result.stderr().lines()).allMatch(line -> line.startsWith("spanwright: "));
    assertThat(result.stdout() + result.stderr()).doesNotContain("Exception", "out of memory");
    assertThat(
            result.exitCode() == ExceptionHandler.EXIT_SUCCESS ? result.stdout() : result.stderr())
        .isNotEmpty();
  }
}
