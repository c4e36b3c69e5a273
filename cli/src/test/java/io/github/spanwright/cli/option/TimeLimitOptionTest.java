package io.github.spanwright.cli.option;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.cli.CommandResult;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeLimitOptionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "metrics mcell --plan plan.json",
        "simulate mcell --plan plan.json",
        "export mcell -o unwritten.json"
      })
  void rejectsTimeLimitWithoutHeuristic(String command) {
    CommandResult result = CommandResult.of((Object[]) (command + " --time-limit 5").split(" "));
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stderr()).contains("--time-limit");
  }
}
