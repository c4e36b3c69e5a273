package io.github.spanwright.core.stochastic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.stochastic.TimeBalance.Share;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TimeBalanceTest {
  private static final List<Worker> TWO_WORKERS =
      List.of(new Worker("steady", 2, 0, 0), new Worker("shared", 2, 1, 0));

  private static List<Long> listUnitCounts(TimeBalance balance) {
    return balance.shares().stream().map(Share::units).toList();
  }

  @Test
  void assignsLessWorkToHigherVariance() {
    assertThat(listUnitCounts(TimeBalance.of(TWO_WORKERS, 600, 0))).containsExactly(300L, 300L);
    TimeBalance cautiousBalance = TimeBalance.of(TWO_WORKERS, 600, 2);
    assertThat(listUnitCounts(cautiousBalance)).containsExactly(400L, 200L);
    assertThat(cautiousBalance.getCautiousSeconds()).isEqualTo(800);
  }

  @Test
  void excludesWorkerWithExcessiveOverhead() {
    Worker local = new Worker("local", 1, 0, 0);
    List<Worker> workers = List.of(new Worker("queued", 0.1, 0, 100), local);
    assertThat(TimeBalance.of(workers, 90, 0).shares()).containsExactly(new Share(local, 90));
    assertThat(listUnitCounts(TimeBalance.of(workers, 210, 0))).containsExactly(100L, 110L);
  }

  @Test
  void splitsAllUnitsWhenOverheadDominates() {
    List<Worker> workers = List.of(new Worker("a", 1e-15, 0, 1e6), new Worker("b", 1e-15, 0, 1e6));
    assertThat(
            listUnitCounts(TimeBalance.of(workers, 1_000_000_000_000L, 0)).stream()
                .mapToLong(shareUnitCount -> shareUnitCount)
                .sum())
        .isEqualTo(1_000_000_000_000L);
  }

  @Test
  void agreesWithBruteForce() {
    Random random = new Random(1);
    for (int trialIndex = 0; trialIndex < 300; trialIndex++) {
      List<Worker> workers =
          IntStream.range(0, 1 + random.nextInt(4))
              .mapToObj(
                  i ->
                      new Worker(
                          "w" + i,
                          0.1 * (1 + random.nextInt(30)),
                          random.nextInt(3),
                          random.nextInt(9)))
              .toList();
      int unitCount = 1 + random.nextInt(12);
      TimeBalance balance = TimeBalance.of(workers, unitCount, 1);
      assertThat(listUnitCounts(balance).stream().mapToLong(shareUnitCount -> shareUnitCount).sum())
          .isEqualTo(unitCount);
      assertThat(balance.getCautiousSeconds())
          .isEqualTo(computeOptimalMakespan(workers, unitCount, workers.size()));
      assertThat(balance.getMeanSeconds()).isLessThanOrEqualTo(balance.getCautiousSeconds());

      double deadline = 1.25 * balance.getCautiousSeconds();
      TimeBalance minimalBalance = balance.withFewestWorkers(0.25);
      assertThat(minimalBalance.getCautiousSeconds()).isLessThanOrEqualTo(deadline);
      assertThat(computeOptimalMakespan(workers, unitCount, minimalBalance.shares().size() - 1))
          .isGreaterThan(deadline);
    }
  }

  private static double computeOptimalMakespan(
      List<Worker> workers, int unitCount, int maxWorkerCount) {
    if (unitCount == 0 || workers.isEmpty() || maxWorkerCount == 0) {
      return unitCount == 0 ? 0 : Double.POSITIVE_INFINITY;
    }
    Worker firstWorker = workers.get(0);
    List<Worker> remainingWorkers = workers.subList(1, workers.size());
    double minMakespan = computeOptimalMakespan(remainingWorkers, unitCount, maxWorkerCount);
    for (int firstUnitCount = 1; firstUnitCount <= unitCount; firstUnitCount++) {
      double endSeconds =
          firstWorker.overhead()
              + firstUnitCount * (firstWorker.secondsPerUnit() + firstWorker.deviation());
      minMakespan =
          Math.min(
              minMakespan,
              Math.max(
                  endSeconds,
                  computeOptimalMakespan(
                      remainingWorkers, unitCount - firstUnitCount, maxWorkerCount - 1)));
    }
    return minMakespan;
  }

  @Test
  void rejectsInvalidArguments() {
    assertThatThrownBy(() -> TimeBalance.of(List.of(), 5, 0)).hasMessageContaining("0 workers");
    assertThatThrownBy(() -> TimeBalance.of(TWO_WORKERS, 5, -1)).hasMessageContaining("caution");
    assertThatThrownBy(() -> new Worker("idle", 0, 0, 0)).hasMessageContaining("'idle'");
  }
}
