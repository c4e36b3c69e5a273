package io.github.spanwright.core.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.spanwright.core.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForecasterTest {
  /** Returns a series with level shifts, noise and spikes. */
  private static double[] generateLoad(long seed, int valueCount) {
    Random random = new Random(seed);
    double[] values = new double[valueCount];
    double level = 50;
    for (int i = 0; i < valueCount; i++) {
      level = random.nextInt(40) == 0 ? 100 * random.nextDouble() : level;
      values[i] = level + 3 * random.nextGaussian() + (random.nextInt(15) == 0 ? 200 : 0);
    }
    return values;
  }

  private static Forecaster createForecaster(double... values) {
    Forecaster forecaster = Forecaster.leastAbsoluteError();
    Arrays.stream(values).forEach(forecaster::update);
    return forecaster;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void matchesReferenceForecaster(int power) {
    double[] values = generateLoad(power, 260);
    ReferenceForecaster reference = new ReferenceForecaster(values);
    Forecaster onlineForecaster =
        power == 1 ? Forecaster.leastAbsoluteError() : Forecaster.leastSquaredError();
    for (int position = 1; position < values.length; position++) {
      onlineForecaster.update(values[position - 1]);
      List<Forecast> methodForecasts = onlineForecaster.listMethodForecasts();
      for (int methodIndex = 0; methodIndex < methodForecasts.size(); methodIndex++) {
        assertThat(methodForecasts.get(methodIndex).next())
            .isCloseTo(reference.forecastByMethod(methodIndex, position), within(1e-9));
      }
      assertThat(onlineForecaster.next())
          .as("value %d", position)
          .isCloseTo(reference.computeForecast(position, power), within(1e-9));
    }
  }

  @Test
  void scoresForecastsBeforeUpdate() {
    double[] values = generateLoad(3, 400);
    Forecaster forecaster = createForecaster(values[0]);
    double absoluteErrorSum = 0;
    double squaredErrorSum = 0;
    double[] errorSumByMethod = new double[forecaster.listMethodForecasts().size()];
    for (int position = 1; position < values.length; position++) {
      double error = forecaster.next() - values[position];
      List<Forecast> forecastsBeforeUpdate = forecaster.listMethodForecasts();
      forecaster.update(values[position]);
      absoluteErrorSum += Math.abs(error);
      squaredErrorSum += error * error;
      assertThat(forecaster.forecast().mae()).isEqualTo(absoluteErrorSum / position);
      assertThat(forecaster.forecast().rmse()).isEqualTo(Math.sqrt(squaredErrorSum / position));
      List<Forecast> forecastsAfterUpdate = forecaster.listMethodForecasts();
      for (int methodIndex = 0; methodIndex < errorSumByMethod.length; methodIndex++) {
        errorSumByMethod[methodIndex] +=
            Math.abs(forecastsBeforeUpdate.get(methodIndex).next() - values[position]);
        assertThat(forecastsAfterUpdate.get(methodIndex).mae())
            .isEqualTo(errorSumByMethod[methodIndex] / position);
      }
    }
  }

  /** The minimum mean absolute error on uniform noise in [0, 1] is 0.25. */
  @Test
  void reachesErrorLimitOnUniformNoise() {
    assertThat(createForecaster(new Random(4).doubles(20_000).toArray()).forecast().mae())
        .isBetween(0.247, 0.255);
  }

  @Test
  void discardsSpikeOutsideWindow() {
    MinErrorSelector selector = new MinErrorSelector(2, 5);
    selector.addErrors(new double[] {0, 1e30});
    for (int i = 0; i < 5; i++) {
      assertThat(selector.getBestIndex()).isZero();
      selector.addErrors(new double[] {2, 1});
    }
    assertThat(selector.getBestIndex()).isOne();
    assertThat(selector.getErrorSum(1)).isEqualTo(5);
  }

  @Test
  void tracksMeanOrMedian() {
    double[] values =
        new Random(7).doubles(3_000).map(uniformValue -> uniformValue < 0.2 ? 10 : 0).toArray();
    Forecaster meanForecaster = Forecaster.leastSquaredError();
    Arrays.stream(values).forEach(meanForecaster::update);
    assertThat(meanForecaster.next()).isCloseTo(2, within(0.3));
    assertThat(createForecaster(values).next()).isZero();
  }

  @Test
  void startsFromOneValue() {
    assertThatIllegalStateException().isThrownBy(createForecaster()::next);
    assertThat(createForecaster(7).forecast())
        .isEqualTo(new Forecast(7, "last-value", Double.NaN, Double.NaN));
    assertThat(createForecaster(7, 7, 7).forecast()).isEqualTo(new Forecast(7, "last-value", 0, 0));
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.NEGATIVE_INFINITY, 1e200})
  void keepsStateAfterRejectedValue(double value) {
    Forecaster forecaster = createForecaster(1, 2, 4);
    assertThatThrownBy(() -> forecaster.update(value)).isInstanceOf(BadInputException.class);
    assertThat(forecaster.forecast()).isEqualTo(createForecaster(1, 2, 4).forecast());
  }
}
