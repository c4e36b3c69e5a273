package io.github.spanwright.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.bound.LowerBound;
import io.github.spanwright.core.model.WorkflowBuilder.FileBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.TaskBuilder;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WorkflowBuilderTest {
  private final WorkflowBuilder builder = Workflow.builder("test");

  @Test
  void derivesParentsFromForwardReferences() {
    builder.task("join").work(4).reads("half", "half").after("left", "right");
    builder.task("left").work(2).writes("half");
    builder.task("right").work(3).type("cut");
    builder.file("half", 10);
    Workflow workflow = builder.build();

    assertThat(workflow.task("join").parents())
        .extracting(Task::id)
        .containsExactly("left", "right");
    assertThat(workflow.task("join").inputs()).hasSize(1);
    assertThat(workflow.task("right").children()).containsExactly(workflow.task("join"));
    assertThat(workflow.task("right").type()).isEqualTo("cut");
    assertThat(workflow.file("half").writer()).contains(workflow.task("left"));
    assertThat(workflow.getLevels().stream(0)).containsExactly(1, 2);
    assertThat(workflow.getLevels().stream(1)).containsExactly(0);
    assertThat(workflow.totalWork()).isEqualTo(9);
    assertThat(workflow.criticalPath()).isEqualTo(7);
  }

  @Test
  void intersectsTimesAndSitesInEitherOrder() {
    builder.task("a").times(Map.of("x", 1.0, "y", 2.0)).sites("y", "z");
    builder.task("b").sites("y", "z").times(Map.of("x", 1.0, "y", 2.0));
    assertThat(builder.build().tasks())
        .allSatisfy(
            task -> {
              assertThat(task.times()).containsExactly(entry("y", 2.0));
              assertThat(task.work()).isEqualTo(2);
            });
  }

  @Test
  void buildsLongChainWithoutStackOverflow() {
    builder.task("t0").work(1);
    for (int taskIndex = 1; taskIndex < 100_000; taskIndex++) {
      builder.task("t" + taskIndex).work(1).after("t" + (taskIndex - 1));
    }
    Workflow workflow = builder.build();
    Platform platform = Platform.builder().site("s", Pool.of(2, 1)).build();

    assertThat(workflow.criticalPath()).isEqualTo(100_000);
    assertThat(workflow.getLevels().getRowCount()).isEqualTo(100_000);
    assertThat(LowerBound.of(Problem.of(workflow, platform)).seconds()).isEqualTo(100_000);
  }

  @Test
  void rejectsChangesAfterBuild() {
    TaskBuilder task = builder.task("a").work(1);
    builder.build();
    assertThatThrownBy(() -> task.cores(2)).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> builder.file("f", 1)).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void rejectsFileOfAnotherWorkflow() {
    FileBuilder foreignFile = Workflow.builder("other").file("f", 1);
    assertThatThrownBy(() -> builder.task("a").reads(foreignFile))
        .hasMessageContaining("another workflow");
  }

  private static Arguments createCase(String expectedMessage, Consumer<WorkflowBuilder> mutation) {
    return arguments(expectedMessage, mutation);
  }

  static Stream<Arguments> listInvalidWorkflows() {
    return Stream.of(
        createCase("two tasks have the id 'first'", workflow -> workflow.task("first")),
        createCase("two files have the id 'mesh'", workflow -> workflow.file("mesh", 1)),
        createCase("a task has an empty id", workflow -> workflow.task("")),
        createCase("task 'a' has neither work nor times", workflow -> workflow.task("a")),
        createCase(
            "either work or times", workflow -> workflow.task("a").work(1).times(Map.of("s", 1.0))),
        createCase("task 'a': work must be", workflow -> workflow.task("a").work(-1)),
        createCase("not NaN", workflow -> workflow.task("a").work(Double.NaN)),
        createCase("release must be", workflow -> workflow.task("a").release(1e300)),
        createCase("cores must be 1 or more, not 0", workflow -> workflow.task("a").cores(0)),
        createCase(
            "1 times for 2 sites", workflow -> workflow.task("a").times(List.of("s", "t"), 1)),
        createCase(
            "two times for one site",
            workflow -> workflow.task("a").times(List.of("s", "s"), 1, 2)),
        createCase("file 'f': bytes must be", workflow -> workflow.file("f", -1)),
        createCase("2^56 in all files", workflow -> workflow.file("f", Workflow.MAX_BYTES)),
        createCase(
            "listed twice at site 's'", workflow -> workflow.file("f", 1).at("s").at("s", 2)),
        createCase(
            "unknown file 'mush'; did you mean 'mesh'?",
            workflow -> workflow.task("a").work(1).reads("mush")),
        createCase(
            "comes after unknown task 'b'", workflow -> workflow.task("a").work(1).after("b")),
        createCase(
            "written by both task 'first' and task 'a'",
            workflow -> workflow.task("a").work(1).writes("mesh")),
        createCase(
            "cannot have an initial replica",
            workflow -> workflow.task("a").work(1).writes(workflow.file("f", 1).at("s"))),
        createCase("cycle: a -> a", workflow -> workflow.task("a").work(1).after("a")),
        createCase(
            "cycle: a -> b -> c -> a",
            workflow -> {
              workflow.task("a").work(1).after("c");
              workflow.task("b").work(1).after("a");
              workflow.task("c").work(1).after("b");
            }),
        createCase(
            "file 'f': unknown site 'est'; did you mean 'east'?",
            workflow -> workflow.file("f", 1).deliverTo("est")),
        createCase(
            "task 'a': unknown site 'west'", workflow -> workflow.task("a").work(1).sites("west")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("listInvalidWorkflows")
  void rejectsInvalidWorkflow(String expectedMessage, Consumer<WorkflowBuilder> mutation) {
    builder.task("first").work(1).writes(builder.file("mesh", 1));
    assertThatThrownBy(
            () -> {
              mutation.accept(builder);
              Problem.of(builder.build(), Platform.builder().site("east").build());
            })
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(expectedMessage);
  }
}
