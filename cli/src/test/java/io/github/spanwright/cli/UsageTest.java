package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.cli.terminal.ExceptionHandler;
import io.github.spanwright.cli.terminal.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          comapre mcell                       | unknown command 'comapre'; did you mean 'compare'?
          compare mcell --jsno                | unknown option '--jsno'; did you mean '--json'?
          compare mcell --time-limt=3         | did you mean '--time-limit'?
          schedule mcell --ouptut x           | did you mean '--output'?
          compare mcel                        | did you mean 'mcell'?
          compare mcell --platform osg20      | did you mean 'osg-20'?
          compare absent.json -H minmin       | did you mean 'min-min'?
          schedule absent.json -H localty -o x | did you mean 'locality'?
          bench absent.json -H minmin         | did you mean 'min-min'?
          bench --preset ful                  | did you mean 'full'?
          export absent.json --to problme -o x | did you mean 'problem'?
          compare mcell -H min-min[windw=2]   | did you mean 'window'?
          compare mcell -H ,                  | names no heuristic
          schedule mcell -H mct,olb -o x      | one heuristic
          compare                             | 'SOURCE'; see 'spanwright compare --help'
          schedule mcell                      | --output
          describe mcell overlap              | unexpected argument 'overlap'
          compare mcell --seed x              | --seed
          compare mcell --scale 0             | --scale
          compare mcell --time-limit 0        | above 0 seconds
          compare mcell --json --csv          | not both
          export mcell -o absent/x.json       | there is no directory
          export mcell -o .                   | is a directory
          validate mcell absent.json          | absent.json
          """)
  void invalidInputPrintsOneLineAndExitsWith2(String arguments, String expectedMessage) {
    CommandResult result = CommandResult.of((Object[]) arguments.split(" "));
    assertThat(result.stderr())
        .startsWith("spanwright: ")
        .contains(expectedMessage)
        .hasLineCount(1);
    assertThat(result.stdout()).isEmpty();
    assertThat(result.exitCode()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"list", "describe", "compare", "schedule", "validate", "export", "bench"})
  void everyCommandHasHelp(String command) {
    assertThat(CommandResult.of().stdout()).contains("\n  " + command + " ");
    CommandResult result = CommandResult.of(command, "--help");
    assertThat(result.stdout()).startsWith("Usage: spanwright " + command);
    assertThat(result.exitCode()).isZero();
  }

  @Test
  void reportsStdoutWriteFailure() throws IOException {
    Writer closedWriter = Writer.nullWriter();
    closedWriter.close();
    StringWriter stderr = new StringWriter();
    assertThat(Main.runCommand(closedWriter, stderr, false, "list")).isEqualTo(1);
    assertThat(stderr.toString()).hasLineCount(1).contains("cannot write to standard output");
  }

  @Test
  void outOfMemoryErrorSuggestsHeapOption() {
    StringWriter stderr = new StringWriter();
    Terminal terminal = new Terminal(Writer.nullWriter(), new PrintWriter(stderr), false);
    assertThat(ExceptionHandler.reportFailure(new OutOfMemoryError(), terminal)).isEqualTo(1);
    assertThat(stderr.toString()).hasLineCount(1).containsPattern("JAVA_OPTS=-Xmx\\d+g");
  }
}
