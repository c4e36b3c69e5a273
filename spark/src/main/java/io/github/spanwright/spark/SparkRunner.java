package io.github.spanwright.spark;

import io.github.spanwright.benchmarks.sweep.Trial;
import io.github.spanwright.benchmarks.sweep.TrialResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * Runs each trial as a Spark job with one task, so that its result reaches the driver immediately
 * and a trial that crashes executors does not fail other trials.
 */
final class SparkRunner {
  private final JavaSparkContext spark;
  private final Broadcast<SweepPayload> payload;

  SparkRunner(JavaSparkContext spark, SweepPayload payload) {
    this.spark = spark;
    this.payload = spark.broadcast(payload);
  }

  TrialResult runTrial(Trial trial) {
    try {
      return submitJob(trial, payload);
    } catch (SparkException e) {
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      // Spark reports the cause only in the message. Any other cause is a cluster failure and is
      // not saved.
      if (reason.contains("ExecutorLostFailure")) {
        return TrialResult.createFailure(trial, "its executor was lost on every attempt");
      }
      throw new UncheckedIOException("Spark aborted the job: " + reason, new IOException(e));
    }
  }

  /**
   * Submits the job. Declares {@link SparkException}, which Scala code throws without declaring it.
   */
  private TrialResult submitJob(Trial trial, Broadcast<SweepPayload> payloadBroadcast)
      throws SparkException {
    return spark
        .parallelize(List.of(trial), 1)
        .map(remoteTrial -> payloadBroadcast.value().getRunner().runTrial(remoteTrial))
        .collect()
        .get(0);
  }
}
