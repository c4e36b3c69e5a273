package io.github.spanwright.heuristics.search.local;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.heuristics.RandomProblems;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MutableTopologicalOrderTest {
  @Test
  void remainsTopologicalPermutation() {
    SplittableRandom random = new SplittableRandom(1);
    for (int seed = 0; seed < 40; seed++) {
      Workflow workflow = RandomProblems.of(seed, 20).workflow();
      int taskCount = workflow.getTaskCount();
      MutableTopologicalOrder order = new MutableTopologicalOrder(workflow);
      order.copyFrom(IntStream.range(0, taskCount).map(workflow.getLevels()::getValue).toArray());
      for (int moveIndex = 0; moveIndex < 30; moveIndex++) {
        order.moveTask(random.nextInt(taskCount), random.nextInt(taskCount));
        for (int taskIndex = 0; taskIndex < taskCount; taskIndex++) {
          int position = order.getPosition(taskIndex);
          assertThat(order.getTaskIndex(position)).isEqualTo(taskIndex);
          assertThat(
                  workflow.parents().stream(taskIndex)
                      .allMatch(parentIndex -> order.getPosition(parentIndex) < position))
              .isTrue();
        }
      }
    }
  }
}
