package io.github.spanwright.simulation.policy;

import io.github.spanwright.core.model.Micros;

/** The score of one site, computed as in Swift's weighted host scheduler (2018). */
final class SiteScore {
  private static final double MIN_SCORE = -10;
  private static final double STEEPNESS = 0.2;
  private static final double SCALE = 2 * StrictMath.log(100) / Math.PI;
  private static final double BASE_BACKOFF_SECONDS = 0.1;
  private static final double SUBMISSION_DELTA = -0.2;
  private static final double SUCCESS_DELTA = 0.1;
  private static final double FAILURE_DELTA = -0.5;
  private static final double RELEASE_DELTA = 0.1;

  private double score;
  private double weight = 1;
  private int activeJobCount;
  private long lastSubmissionMicros;

  static double computeWeight(double score) {
    return StrictMath.exp(SCALE * StrictMath.atan(STEEPNESS * score));
  }

  /** Returns the site's weight in the random site selection. */
  double getSelectionWeight() {
    return Math.max(1, weight);
  }

  boolean hasCapacity(double throttle) {
    return activeJobCount < throttle * weight + 1;
  }

  /**
   * Returns the end of the backoff after the last submission, or 0 if the weight is at least 1. The
   * backoff grows exponentially as the score decreases.
   */
  long getBackoffEndMicros() {
    return weight < 1
        ? lastSubmissionMicros + Micros.of(BASE_BACKOFF_SECONDS * StrictMath.pow(2, -score))
        : 0;
  }

  void recordSubmission(long nowMicros) {
    activeJobCount++;
    lastSubmissionMicros = nowMicros;
    addToScore(SUBMISSION_DELTA);
  }

  void recordCompletion(boolean succeeded) {
    activeJobCount--;
    addToScore((succeeded ? SUCCESS_DELTA - SUBMISSION_DELTA : FAILURE_DELTA) + RELEASE_DELTA);
  }

  void recordTransfer() {
    addToScore(SUCCESS_DELTA);
  }

  private void addToScore(double delta) {
    score = Math.max(MIN_SCORE, score + delta);
    weight = computeWeight(score);
  }
}
