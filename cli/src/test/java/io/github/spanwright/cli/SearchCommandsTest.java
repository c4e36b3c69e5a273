package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SearchCommandsTest {
  @Test
  void exactFailsAboveTaskLimitOnlyIfSelectedExplicitly() {
    String matrixDataset = "etc-c-hihi[tasks=33,machines=2]";
    CommandResult defaultResult = CommandResult.of("compare", matrixDataset);
    assertThat(defaultResult.exitCode()).isZero();
    assertThat(defaultResult.stdout()).contains("skipped: takes at most 32 tasks");
    CommandResult explicitResult = CommandResult.of("compare", matrixDataset, "-H", "exact");
    assertThat(explicitResult.exitCode()).isEqualTo(1);
    assertThat(explicitResult.stdout())
        .contains("failed: exact takes at most 32 tasks, not 33; use best");
  }
}
