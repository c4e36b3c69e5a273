package io.github.spanwright.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.heuristics.batch.BatchScheduler;
import io.github.spanwright.heuristics.batch.StandardRule;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** CyberShake covers a case that is rare in random problems: many sites with identical links. */
class CyberShakeExactnessTest {
  @ParameterizedTest
  @EnumSource(StandardRule.class)
  void prunedSearchMatchesNaiveScanOnDag(StandardRule rule) {
    Problem problem = Datasets.load("cybershake-lgu-dag", LoadOptions.defaults().withScale(0.002));

    assertThat(new BatchScheduler("fast", rule).schedule(problem).placements())
        .isEqualTo(new BatchScheduler("plain", rule::priority).schedule(problem).placements());
  }
}
