package io.github.spanwright.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.BadInputException;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostsTest {
  private static Problem createProblem() {
    WorkflowBuilder workflow = Workflow.builder("test");
    workflow.task("plain").work(175.12);
    workflow.task("row").times(List.of("west"), 6);
    Platform platform =
        Platform.builder()
            .site("east", Pool.of(1, 1.2))
            .site("west", Pool.of(1, 2))
            .router("hub")
            .link("east", "west", 125e6)
            .link(Link.between("east", "hub", 100).withPerFile(0.25))
            .build();
    return Problem.of(workflow.build(), platform);
  }

  @Test
  void dividesWorkBySpeedAtAllowedSites() {
    Costs costs = createProblem().getCosts();
    assertThat(costs.getRunMicros(0, 0)).isEqualTo(145_933_333);
    assertThat(costs.getRunMicros(1, 1)).isEqualTo(3_000_000);
    assertThat(costs.getRunMicros(1, 0)).isEqualTo(Micros.NEVER);
  }

  @Test
  void addsPerFileOverheadToHopTime() {
    Costs costs = createProblem().getCosts();
    assertThat(costs.getHopMicros(0, 1, 20_058_636_289L)).isEqualTo(160_469_090);
    assertThat(costs.getHopMicros(2, 3, 200)).isEqualTo(2_750_000);
    assertThatThrownBy(() -> costs.getHopMicros(2, 1, Workflow.MAX_BYTES))
        .hasMessageContaining("9,000 years");
  }

  @Test
  void appliesCustomCostModel() {
    Costs startupOverheadCosts =
        createProblem()
            .withCostModel((task, work, site, pool) -> 30 + work / pool.speed())
            .getCosts();
    Costs halfSpeedCosts =
        createProblem()
            .withCostModel(new LinearCostModel((site, pool) -> pool.speed() / 2, channel -> 10))
            .getCosts();

    assertThat(startupOverheadCosts.isLinear()).isFalse();
    assertThat(startupOverheadCosts.getRunMicros(1, 1)).isEqualTo(33_000_000);
    assertThat(startupOverheadCosts.getRunMicros(1, 0)).isEqualTo(Micros.NEVER);
    assertThat(halfSpeedCosts.isLinear()).isTrue();
    assertThat(halfSpeedCosts.getRunMicros(1, 1)).isEqualTo(6_000_000);
    assertThat(halfSpeedCosts.getHopMicros(0, 1, 50)).isEqualTo(5_000_000);
  }

  @Test
  void reportsTaskWhenModelReturnsNan() {
    Costs invalidCosts =
        createProblem().withCostModel((task, work, site, pool) -> Double.NaN).getCosts();
    assertThatThrownBy(() -> invalidCosts.getRunMicros(0, 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("task 'plain' at 'west'");
  }

  @Test
  void roundsMicrosLikeMathRound() {
    Random random = new Random(1);
    DoubleStream boundaryValues =
        DoubleStream.of(0, 0.5e-6, Math.nextDown(0.5e-6), 1.5e-6, 2.5e-6, 0x1p52 / 1e6);
    DoubleStream.concat(
            boundaryValues, random.doubles(20_000, -7, 11).map(exponent -> Math.pow(10, exponent)))
        .forEach(
            seconds ->
                assertThat(Micros.of(seconds))
                    .as("%s s", seconds)
                    .isEqualTo(Math.round(seconds * 1e6)));
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 0.000001", "100000000, 100", "152510542, 152.510542"})
  void formatsMicrosWithoutExponent(long micros, String expectedText) {
    assertThat(Micros.format(micros)).isEqualTo(expectedText);
  }
}
