package io.github.spanwright.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.BadInputException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest {
  private static Command createCommand(
      String executable, Map<String, String> environment, Map<StandardStream, String> streams) {
    return new Command(executable, List.of("it's"), environment, streams, false, "", Map.of());
  }

  @Test
  void quotesArgumentsEnvironmentAndRedirections() {
    Command command =
        createCommand(
            "run",
            Map.of("B", "$HOME", "A", "1"),
            Map.of(
                StandardStream.STDIN, "a b",
                StandardStream.STDOUT, "log",
                StandardStream.STDERR, "log"));

    assertThat(command.toShell())
        .isEqualTo("(exec env A=1 'B=$HOME' run 'it'\\''s' <'a b' >log 2>&1)");
  }

  @Test
  void preventsEnvFromParsingExecutableAsAssignment() {
    assertThat(createCommand("a=b", Map.of("A", "1"), Map.of()).toShell())
        .startsWith("(exec env A=1 /bin/sh -c ");
  }

  @Test
  void resolvesSiteCommand() {
    Command eastCommand = new Command("/east/run", List.of());
    Command command = new Command("run", List.of()).withSiteCommands(Map.of("east", eastCommand));

    assertThat(command.resolveForSite("east")).isEqualTo(eastCommand);
    assertThat(command.resolveForSite("west").executable()).isEqualTo("run");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "A=B", "-i"})
  void rejectsInvalidVariableName(String name) {
    assertThatThrownBy(() -> createCommand("run", Map.of(name, "1"), Map.of()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("'" + name + "'");
  }
}
