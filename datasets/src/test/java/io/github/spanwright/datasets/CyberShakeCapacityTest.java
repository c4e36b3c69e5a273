package io.github.spanwright.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.spanwright.core.capacity.CapacityModel;
import io.github.spanwright.core.capacity.DataPlan;
import io.github.spanwright.core.capacity.Requirement;
import io.github.spanwright.core.capacity.Thresholds;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CyberShakeCapacityTest {
  /**
   * The hours, total MB/s at 20 sites and MB/s per site, from the formulas in Espinosa's chapter 6.
   */
  private static final Map<DataPlan, List<Double>> EXPECTED_BY_PLAN =
      Map.of(
          DataPlan.BROADCAST, List.of(9.86, 593.61, 27.345),
          DataPlan.THRESHOLD, List.of(9.86, 185.95, 5.889),
          DataPlan.TIERED, List.of(9.03, 180.20, 6.429),
          DataPlan.RECOMPUTE, List.of(13.99, 48.65, 0.786),
          DataPlan.GROUPED, List.of(9.86, 74.06, 0.0));

  @ParameterizedTest
  @CsvSource({"cybershake-lgu-flat,4", "cybershake-lgu-dag-flat,5"})
  void flatInstanceMatchesPublishedTable(String dataset, int expectedPlanCount) {
    List<Requirement> requirements =
        CapacityModel.of(Datasets.load(dataset)).requirements(20, Thresholds.PAPER);
    assertThat(requirements).hasSize(expectedPlanCount);
    for (Requirement requirement : requirements) {
      List<Double> expected = EXPECTED_BY_PLAN.get(requirement.plan());
      assertThat(requirement.seconds(2_000) / 3_600)
          .isCloseTo(expected.get(0), withinPercentage(0.05));
      assertThat(requirement.bytesPerSecond(2_000) / 1e6)
          .isCloseTo(expected.get(1), withinPercentage(0.05));
      assertThat(requirement.bytesPerSecondPerSite(2_000) / 1e6)
          .isCloseTo(expected.get(2), withinPercentage(0.05));
    }
  }
}
