package io.github.spanwright.simulation.variability;

import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.simulation.event.KeyedRandom;
import io.github.spanwright.simulation.scenario.Trace;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A piecewise constant factor over time: the product of an optional trace and an optional random
 * drift.
 */
public final class StepFunction {
  private static final int OCTAVE_COUNT = 6;

  private final long[] stepStartMicros;
  private final double[] factors;
  private final long periodMicros;
  private final double logStandardDeviation;
  private final long driftStepMicros;
  private final KeyedRandom driftRandom;

  StepFunction(
      @Nullable Trace trace,
      double logStandardDeviation,
      double stepSeconds,
      KeyedRandom driftRandom) {
    List<Trace.Step> steps = trace == null ? List.of() : trace.steps();
    stepStartMicros =
        steps.stream().mapToLong(traceStep -> Micros.of(traceStep.startSeconds())).toArray();
    factors = steps.stream().mapToDouble(Trace.Step::factor).toArray();
    periodMicros = trace == null ? Micros.NEVER : Micros.ofUnbounded(trace.periodSeconds());
    this.logStandardDeviation = logStandardDeviation;
    this.driftRandom = driftRandom;
    driftStepMicros = Micros.of(stepSeconds);
  }

  public double getValueAt(long timeMicros) {
    int startedStepCount = countStartedSteps(timeMicros % periodMicros);
    return (startedStepCount == 0 ? 1 : factors[startedStepCount - 1])
        * (logStandardDeviation == 0 ? 1 : computeDriftFactor(timeMicros / driftStepMicros));
  }

  /**
   * Returns the time of the first change after {@code timeMicros}, or a value above {@link
   * Micros#MAX} if there is none.
   */
  public long findNextChange(long timeMicros) {
    int startedStepCount = countStartedSteps(timeMicros % periodMicros);
    long nextTraceChangeMicros =
        timeMicros
            - timeMicros % periodMicros
            + (startedStepCount < stepStartMicros.length
                ? stepStartMicros[startedStepCount]
                : periodMicros);
    return logStandardDeviation == 0
        ? nextTraceChangeMicros
        : Math.min(nextTraceChangeMicros, (timeMicros / driftStepMicros + 1) * driftStepMicros);
  }

  /**
   * Returns the end time of work that takes {@code durationMicros} at factor 1. If the end exceeds
   * {@code limitMicros}, may return any time after that limit.
   */
  public long computeEndMicros(long startMicros, long durationMicros, long limitMicros) {
    if (stepStartMicros.length == 0 && logStandardDeviation == 0) {
      return startMicros + durationMicros;
    }
    double remainingWork = (double) durationMicros;
    long timeMicros = startMicros;
    while (timeMicros <= limitMicros) {
      double factor = getValueAt(timeMicros);
      long nextChangeMicros = findNextChange(timeMicros);
      double completedWork = factor * (double) (nextChangeMicros - timeMicros);
      if (completedWork >= remainingWork) {
        return timeMicros + Math.round(remainingWork / factor);
      }
      Progress.throwIfInterrupted();
      remainingWork -= completedWork;
      timeMicros = nextChangeMicros;
    }
    return timeMicros;
  }

  private int countStartedSteps(long timeMicros) {
    int searchResult = Arrays.binarySearch(stepStartMicros, timeMicros);
    return searchResult >= 0 ? searchResult + 1 : -searchResult - 1;
  }

  /**
   * Returns lognormal noise from a sum of octaves. Each octave has twice the period of the previous
   * one and a random phase.
   */
  private double computeDriftFactor(long stepIndex) {
    double sum = 0;
    for (int octave = 0; octave < OCTAVE_COUNT; octave++) {
      KeyedRandom octaveRandom = driftRandom.of(octave);
      long phase = (long) (octaveRandom.sampleUniform() * (1 << octave));
      sum += octaveRandom.of((stepIndex + phase) >> octave).sampleGaussian();
    }
    return StrictMath.exp(
        logStandardDeviation * sum / Math.sqrt(OCTAVE_COUNT)
            - logStandardDeviation * logStandardDeviation / 2);
  }
}
