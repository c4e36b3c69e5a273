package io.github.spanwright.heuristics.search.effort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.schedule.Progress;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SearchBudgetTest {
  private static long[] sumRandomNumbersPerWorker(Effort effort) {
    long[] sums = new long[3];
    effort
        .start(Progress.SILENT)
        .runInWorkers(
            sums.length,
            1,
            (budget, workerIndex) -> {
              while (budget.trySpend(7)) {
                sums[workerIndex] += budget.getRandom().nextInt(1000);
              }
            });
    return sums;
  }

  @Test
  void reportsRemainingSteps() {
    SearchBudget budget = Effort.of(1).withSteps(100).start(Progress.SILENT);
    budget.trySpend(30);
    assertThat(budget.estimateRemainingSteps()).isEqualTo(70);
    budget.trySpend(90);
    assertThat(budget.estimateRemainingSteps()).isZero();
  }

  @Test
  void isIndependentOfThreadCount() {
    Effort effort = Effort.of(5).withSteps(300_000);
    assertThat(sumRandomNumbersPerWorker(effort.withThreads(1)))
        .doesNotHaveDuplicates()
        .isEqualTo(sumRandomNumbersPerWorker(effort.withThreads(2)))
        .isEqualTo(sumRandomNumbersPerWorker(effort.withThreads(8)));
  }

  @Test
  void stopsWorkersAtTimeLimit() {
    SearchBudget budget = Effort.of(1).withTimeLimit(Duration.ofMillis(5)).start(Progress.SILENT);
    while (budget.trySpend(1)) {
      Thread.onSpinWait();
    }
    assertThat(budget.getUsedFraction()).isEqualTo(1);
    assertThat(sumRandomNumbersPerWorker(budget.allocateFraction(1))).containsOnly(0);
  }

  @Test
  void stopsWorkersAndPreservesInterrupt() {
    Thread.currentThread().interrupt();
    long[] sums = sumRandomNumbersPerWorker(Effort.of(1).withThreads(3).withSteps(Long.MAX_VALUE));
    boolean sawInterrupt =
        SearchBudget.runUninterruptibly(() -> Thread.currentThread().isInterrupted());
    assertThat(Thread.interrupted()).isTrue();
    assertThat(sawInterrupt).isFalse();
    assertThat(sums).containsOnly(0);
  }

  @Test
  void propagatesWorkerException() {
    SearchBudget budget = Effort.of(1).withThreads(2).start(Progress.SILENT);
    assertThatThrownBy(
            () ->
                budget.runInWorkers(
                    2,
                    1,
                    (workerBudget, workerIndex) ->
                        workerBudget.getRandom().nextInt(1 - workerIndex)))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
