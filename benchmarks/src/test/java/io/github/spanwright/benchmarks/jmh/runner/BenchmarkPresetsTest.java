package io.github.spanwright.benchmarks.jmh.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.heuristics.Heuristics;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BenchmarkPresetsTest {
  @ParameterizedTest
  @ValueSource(strings = {"quick", "full"})
  void presetsUseOnlyRegisteredNames(String preset) {
    for (BenchmarkSuite suite : BenchmarkPresets.selectSuites(preset, List.of(), List.of())) {
      assertThatCode(() -> Datasets.getRegistry().resolveFactory(Variant.parse(suite.source())))
          .doesNotThrowAnyException();
      assertThat(suite.heuristics()).isNotEmpty().isSubsetOf(Heuristics.getRegistry().getNames());
    }
  }

  @Test
  void sourcesAndHeuristicsOverridePreset() {
    assertThat(BenchmarkPresets.selectSuites("quick", List.of("mcell"), List.of("mct")))
        .containsExactly(new BenchmarkSuite("mcell", List.of("mct")));
    assertThat(BenchmarkPresets.selectSuites("full", List.of(), List.of("mct")))
        .hasSizeGreaterThan(1)
        .allMatch(suite -> suite.heuristics().equals(List.of("mct")));
  }
}
