package io.github.spanwright.heuristics.affinity;

import static io.github.spanwright.heuristics.ExampleProblems.createProblem;
import static io.github.spanwright.heuristics.ExampleProblems.createStoreAndSitePlatform;
import static io.github.spanwright.heuristics.ExampleProblems.runHeuristic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.model.Host;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.heuristics.Heuristics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AffinityTest {
  private static final Platform TWO_SITES =
      Platform.builder()
          .site("store")
          .site("east", Pool.of(1, 1))
          .site("west", Pool.of(1, 1))
          .link("store", "east", 1)
          .link("store", "west", 1)
          .build();

  /**
   * Creates a problem whose tasks take 5 s each and read the {@code fileCount} files in round-robin
   * order.
   */
  private static Problem createSharedInputProblem(int fileCount, int taskCount, long bytes) {
    return createProblem(
        TWO_SITES,
        workflow -> {
          for (int fileIndex = 0; fileIndex < fileCount; fileIndex++) {
            workflow.file("mesh" + fileIndex, bytes);
          }
          for (int taskIndex = 0; taskIndex < taskCount; taskIndex++) {
            workflow.task("t" + taskIndex).work(5).reads("mesh" + taskIndex % fileCount);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"storage-affinity", "giersch"})
  void transfersEachFileOnceWhenLoadIsBalanced(String schedulerName) {
    Schedule schedule = runHeuristic(schedulerName, createSharedInputProblem(2, 8, 100));
    assertThat(schedule.bytesMoved()).isEqualTo(200);
    assertThat(schedule.makespan()).isEqualTo(120);
  }

  @Test
  void storageAffinitySchedulesHighestAffinityTaskFirst() {
    Problem problem =
        createProblem(
            TWO_SITES,
            workflow -> {
              workflow.task("little").work(50).reads(workflow.file("a", 1).at("east"));
              workflow.task("much").work(50).reads(workflow.file("b", 9).at("east"));
              workflow.task("other").work(200).reads(workflow.file("c", 5).at("west"));
            });
    assertThat(runHeuristic("storage-affinity", problem).placementsOn(new Host("east", 0)))
        .extracting(placement -> placement.task().id())
        .containsExactly("much", "little");
  }

  @Test
  void storageAffinityStealsTasksForIdleSite() {
    assertThat(runHeuristic("storage-affinity", createSharedInputProblem(1, 8, 2)).makespan())
        .isEqualTo(22);
  }

  /** Compute and transfer times: a 4 and 1, b 9 and 3, c 2 and 5, d 6 and 8, e 1 and 2. */
  @ParameterizedTest
  @CsvSource({
    "duration, eacbd",
    "payoff, abdec",
    "advance, baedc",
    "Johnson, abdce",
    "communication, aebcd",
    "computation, ecadb"
  })
  void gierschOrdersTasksBySortKey(String keyName, String expectedOrder) {
    int[][] computeAndTransferSeconds = {{4, 1}, {9, 3}, {2, 5}, {6, 8}, {1, 2}};
    Problem problem =
        createProblem(
            createStoreAndSitePlatform(1, Pool.of(1, 1)),
            workflow -> {
              for (int taskIndex = 0; taskIndex < computeAndTransferSeconds.length; taskIndex++) {
                String id = Character.toString('a' + taskIndex);
                workflow
                    .task(id)
                    .work(computeAndTransferSeconds[taskIndex][0])
                    .reads(workflow.file(id, computeAndTransferSeconds[taskIndex][1]));
              }
            });
    assertThat(
            runHeuristic("giersch[key=" + keyName + "]", problem).placementsOn(new Host("east", 0)))
        .extracting(placement -> placement.task().id())
        .containsExactly(expectedOrder.split("(?<=.)"));
  }

  @Test
  void gierschRejectsInvalidOptionValues() {
    assertThatThrownBy(() -> Heuristics.named("giersch[key=jonson]"))
        .hasMessageContaining("did you mean 'johnson'?");
    assertThatThrownBy(() -> Heuristics.named("giersch[shared=2]"))
        .hasMessage("giersch: shared must be 0 or 1, not '2'");
  }
}
