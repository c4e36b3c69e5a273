package io.github.spanwright.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class CompletionTest {
  /**
   * Invokes the completion function as bash does with the cursor at the end of the command line in
   * $1.
   */
  private static final String COMPLETION_DRIVER_SCRIPT =
      """
      . ./script
      read -ra COMP_WORDS <<<"spanwright $1"
      COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _spanwright_bash spanwright "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD-1]}"
      IFS=';'
      echo "${COMPREPLY[*]}"
      """;

  @TempDir private static Path directory;

  @BeforeAll
  static void writeScript() throws IOException {
    Files.writeString(directory.resolve("script"), CommandResult.of("completion").stdout());
    Files.createFile(directory.resolve("mc two.json"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sw                               | sweep
          --v                              | --version
          compare mc                       | mcell;mc two.json
          compare --json mce               | mcell
          compare mcell --pl               | --platform
          compare mcell --platform sm      | small-grid
          compare mcell --platform = sm    | small-grid
          compare mcell -H mct,xsu         | mct,xsufferage
          compare mcell --report mc        | mc two.json
          compare mcell --seed mc          | ''
          compare mcell -H ld              | ''
          map scam -H ld                   | ldp
          experiment pil                   | pilots
          """)
  void bashCompletesByArgumentPosition(String commandLine, String expectedCandidates)
      throws Exception {
    Process bash =
        new ProcessBuilder("bash", "-c", COMPLETION_DRIVER_SCRIPT, "bash", commandLine)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip())
        .isEqualTo(expectedCandidates);
  }
}
