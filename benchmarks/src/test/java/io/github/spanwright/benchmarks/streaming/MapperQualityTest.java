package io.github.spanwright.benchmarks.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.heuristics.streaming.FrameRateBound;
import io.github.spanwright.heuristics.streaming.Mappers;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MapperQualityTest {
  private static Problem loadProblem(String source, int seed) {
    return Datasets.load(source, LoadOptions.defaults().withSeed(seed));
  }

  private static double computeFrameRate(String mapper, Problem problem) {
    return Mappers.named(mapper).map(problem).frameRate();
  }

  @ParameterizedTest
  @ValueSource(strings = {"stream-01", "stream-02", "stream-03", "scam"})
  void bestEqualsExactOnSmallProblems(String source) {
    for (int seed = 1; seed <= 5; seed++) {
      Problem problem = loadProblem(source, seed);
      assertThat(computeFrameRate("best", problem))
          .isEqualTo(computeFrameRate("exact", problem))
          .isLessThanOrEqualTo(FrameRateBound.of(problem));
    }
  }

  @Test
  void bestOutperformsLdpAndGreedyWithReducedSteps() {
    double ldpLogRatioSum = 0;
    double greedyLogRatioSum = 0;
    List<String> sources = IntStream.rangeClosed(5, 19).mapToObj("stream-%02d"::formatted).toList();
    for (String source : sources) {
      Problem problem = loadProblem(source, 1);
      double bestRate = computeFrameRate("best[steps=500000]", problem);
      double ldpRate = computeFrameRate("ldp", problem);
      assertThat(bestRate).as(source).isBetween(ldpRate, FrameRateBound.of(problem));
      ldpLogRatioSum += Math.log(bestRate / ldpRate);
      greedyLogRatioSum += Math.log(bestRate / computeFrameRate("greedy", problem));
    }
    assertThat(Math.exp(ldpLogRatioSum / sources.size())).isGreaterThan(1.6);
    assertThat(Math.exp(greedyLogRatioSum / sources.size())).isGreaterThan(2);
  }

  @Test
  void bestIsWithinOnePercentOfBoundOnCyberShake() {
    Problem problem = loadProblem("cybershake-stream", 1);
    assertThat(computeFrameRate("best[steps=100000]", problem) / FrameRateBound.of(problem))
        .isBetween(0.99, 1.0);
  }
}
