package io.github.spanwright.core.internal.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdleIntervalIndexTest {
  @ParameterizedTest(name = "{0} units, steps of up to {1}")
  @CsvSource({"1, 40", "3, 4", "200, 10"})
  void matchesLinearScan(int unitCount, int maxStepMicros) {
    SplittableRandom random = new SplittableRandom(unitCount);
    IdleIntervalIndex index = new IdleIntervalIndex(0, new UndoLog());
    List<IdleInterval> intervals = new ArrayList<>();
    long[] availableMicros = new long[unitCount];
    for (int i = 0; i < 2500; i++) {
      int unitIndex = random.nextInt(unitCount);
      IdleInterval addedInterval =
          new IdleInterval(
              unitIndex,
              availableMicros[unitIndex],
              availableMicros[unitIndex] + random.nextInt(maxStepMicros));
      availableMicros[unitIndex] = addedInterval.endMicros() + random.nextInt(maxStepMicros);
      index.addInterval(unitIndex, addedInterval.startMicros(), addedInterval.endMicros());
      intervals.add(addedInterval);

      long readyMicros = random.nextLong(availableMicros[unitIndex] + 1);
      long durationMicros = random.nextInt(maxStepMicros);
      IdleInterval foundInterval = index.findEarliestInterval(readyMicros, durationMicros);
      assertThat(Optional.ofNullable(foundInterval).map(IdleInterval::startMicros))
          .isEqualTo(findByLinearScan(intervals, readyMicros, durationMicros));
      if (foundInterval != null) {
        long startMicros = Math.max(readyMicros, foundInterval.startMicros());
        assertThat(startMicros + durationMicros).isLessThanOrEqualTo(foundInterval.endMicros());
        assertThat(intervals.remove(foundInterval)).isTrue();
        intervals.add(
            new IdleInterval(foundInterval.unitIndex(), foundInterval.startMicros(), startMicros));
        intervals.add(
            new IdleInterval(
                foundInterval.unitIndex(),
                startMicros + durationMicros,
                foundInterval.endMicros()));
        index.splitInterval(foundInterval.unitIndex(), startMicros, startMicros + durationMicros);
      }
    }
  }

  private static Optional<Long> findByLinearScan(
      List<IdleInterval> intervals, long readyMicros, long durationMicros) {
    return intervals.stream()
        .filter(
            interval ->
                Math.max(readyMicros, interval.startMicros()) + durationMicros
                    <= interval.endMicros())
        .map(IdleInterval::startMicros)
        .min(
            Comparator.<Long, Long>comparing(
                    intervalStartMicros -> Math.max(readyMicros, intervalStartMicros))
                .thenComparing(intervalStartMicros -> -intervalStartMicros));
  }

  @Test
  void acceptsIntervalsAfterBecomingEmpty() {
    IdleIntervalIndex index = new IdleIntervalIndex(1, new UndoLog());
    for (int round = 0; round < 2; round++) {
      for (int i = 0; i < 3000; i++) {
        index.addInterval(0, 2L * i, 2L * i + 1);
      }
      for (int i = 0; i < 3000; i++) {
        IdleInterval firstInterval = index.findEarliestInterval(0, 1);
        assertThat(firstInterval).isEqualTo(new IdleInterval(0, 2L * i, 2L * i + 1));
        index.splitInterval(
            firstInterval.unitIndex(), firstInterval.startMicros(), firstInterval.endMicros());
      }
      assertThat(index.findEarliestInterval(0, 1)).isNull();
    }
  }

  @Test
  void rejectsOverlappingSplit() {
    IdleIntervalIndex index = new IdleIntervalIndex(1, new UndoLog());
    index.addInterval(0, 0, 10);
    IdleInterval interval = index.findEarliestInterval(0, 4);
    index.splitInterval(interval.unitIndex(), 0, 4);
    assertThatIllegalStateException()
        .isThrownBy(() -> index.splitInterval(interval.unitIndex(), 2, 6));
  }
}
