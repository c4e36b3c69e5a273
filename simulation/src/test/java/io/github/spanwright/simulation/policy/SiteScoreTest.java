package io.github.spanwright.simulation.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.spanwright.core.model.Micros;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteScoreTest {
  @ParameterizedTest
  @CsvSource({"-10,0.0389", "-5,0.1", "0,1", "1,1.7837", "5,10", "10,25.6842", "100,86.3756"})
  void weightMatchesSwiftReferenceValues(double score, double expectedWeight) {
    assertThat(SiteScore.computeWeight(score)).isCloseTo(expectedWeight, within(1e-4));
  }

  @Test
  void successIncreasesAndFailureDecreasesScore() {
    SiteScore siteScore = new SiteScore();
    siteScore.recordSubmission(0);
    siteScore.recordCompletion(true);
    assertThat(siteScore.getSelectionWeight())
        .isCloseTo(SiteScore.computeWeight(0.2), within(1e-12));
    siteScore.recordSubmission(0);
    siteScore.recordCompletion(false);
    assertThat(siteScore.getBackoffEndMicros()).isEqualTo(Micros.of(0.1 * Math.pow(2, 0.4)));
  }
}
