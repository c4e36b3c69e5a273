package io.github.spanwright.benchmarks.report.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class TimeBinnedSeriesTest {
  @Test
  void meansMatchPerMicrosecondReference() {
    Random random = new Random(1);
    int binMicros = 7;
    int horizonMicros = binMicros * TimeBinnedSeries.BIN_COUNT;
    TimeBinnedSeries series = new TimeBinnedSeries(horizonMicros);
    double[] expectedMeans = new double[TimeBinnedSeries.BIN_COUNT];
    for (int intervalIndex = 0; intervalIndex < 400; intervalIndex++) {
      int startMicros = random.nextInt(horizonMicros);
      int endMicros = startMicros + random.nextInt(intervalIndex % 2 == 0 ? 10 : horizonMicros);
      double level = random.nextDouble();
      series.addInterval(startMicros, endMicros, level);
      for (int timeMicros = startMicros;
          timeMicros < Math.min(endMicros, horizonMicros);
          timeMicros++) {
        expectedMeans[timeMicros / binMicros] += level / binMicros;
      }
    }
    assertThat(series.computeMeans()).containsExactly(expectedMeans, within(1e-9));
  }
}
