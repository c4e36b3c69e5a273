package io.github.spanwright.heuristics.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.InvalidScheduleException;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.core.streaming.MappingValidator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortOperatorsTest {
  /**
   * Returns a problem with eight operators of 1, 2 or 3 µs, 16 µs in total, on four hosts of speed
   * 8.
   */
  private static Problem createProblem() {
    WorkflowBuilder workflow = Workflow.builder("operators");
    int[] workMicros = {3, 3, 2, 2, 2, 2, 1, 1};
    for (int operatorIndex = 0; operatorIndex < workMicros.length; operatorIndex++) {
      workflow.task("operator" + operatorIndex).work(workMicros[operatorIndex] * 1e-6);
    }
    return Problem.of(workflow.build(), Platform.builder().site("rack", Pool.of(4, 8)).build());
  }

  @ParameterizedTest
  @ValueSource(strings = {"best", "exact", "ldp", "greedy", "streamline"})
  void balancesOperatorsShorterThanOneMicrosecond(String mapperName) {
    Mapping mapping = Mappers.named(mapperName).map(createProblem());
    MappingValidator.validate(mapping);
    assertThat(mapping.frameRate()).isEqualTo(2e6).isEqualTo(FrameRateBound.of(createProblem()));
  }

  @Test
  void acceptsSpecifiedRateAtEitherResolution() {
    Mapping mapping = Mapping.of(createProblem(), "one host", new int[8]);
    assertThat(mapping.frameRate()).isEqualTo(5e5);
    MappingValidator.validate(mapping, 5e5);
    MappingValidator.validate(mapping, 1e6);
    assertThatThrownBy(() -> MappingValidator.validate(mapping, 7e5))
        .isInstanceOf(InvalidScheduleException.class);
  }

  @ParameterizedTest
  @ValueSource(longs = {300, 1_000_000_000_000_000L})
  void timesTransfersWithoutRoundingOrOverflow(long bytes) {
    Platform platform =
        Platform.builder()
            .site("east", Pool.of(1, 1))
            .site("west", Pool.of(1, 1))
            .link(Link.between("east", "west", 1e9).withLatency(1e-7))
            .build();
    WorkflowBuilder workflow = Workflow.builder("forward");
    workflow.task("source").work(1e-7).sites("east").writes(workflow.file("record", bytes));
    workflow.task("sink").work(1e-7).sites("west").reads("record");
    Problem problem = Problem.of(workflow.build(), platform);
    double expectedRate = 1 / (bytes / 1e9 + 1e-7);
    assertThat(Mappers.named("best").map(problem).frameRate())
        .isCloseTo(expectedRate, withinPercentage(1e-4));
    assertThat(FrameRateBound.of(problem)).isCloseTo(expectedRate, withinPercentage(1e-4));
  }
}
