package io.github.spanwright.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

/** Checks the methods that return a modified copy of a workflow or platform. */
class ModelCopyTest {
  private static Workflow createWorkflow() {
    WorkflowBuilder builder = Workflow.builder("test");
    builder.task("known").work(3).sites("east");
    builder.task("unknown").unknownWork();
    return builder.build();
  }

  @Test
  void fillsOnlyMissingWork() {
    Workflow original = createWorkflow();
    Workflow copy = original.withMissingWork(task -> OptionalDouble.of(7));

    assertThat(copy.tasks()).extracting(Task::work).containsExactly(3.0, 7.0);
    assertThat(copy.getUnknownWorkCount()).isZero();
    assertThatThrownBy(original::requireWork).hasMessageContaining("task 'unknown'");
  }

  @Test
  void keepsSiteRestrictionWhenReplacingTimes() {
    Workflow copy = createWorkflow().withTimes(task -> Map.of("east", 5.0, "west", 2.0));

    assertThat(copy.task("known").times()).containsExactly(entry("east", 5.0));
    assertThat(copy.task("unknown").work()).isEqualTo(2);
  }

  @Test
  void multipliesHostsUpToLimit() {
    Pool pool = Pool.of(3, 2).withUntil(60);
    Platform platform = Platform.builder().site("east", pool).site("store").home("store").build();
    Platform copy = platform.withHostsMultiplied(4);

    assertThat(copy.pool(0)).isEqualTo(Pool.of(12, 2).withUntil(60));
    assertThat(copy.home()).isEqualTo(1);
    assertThatThrownBy(() -> platform.withHostsMultiplied(Integer.MAX_VALUE))
        .hasMessageContaining("the limit is " + Platform.MAX_HOSTS);
  }
}
