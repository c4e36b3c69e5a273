package io.github.spanwright.simulation.variability;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Network;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.simulation.event.KeyedRandom;
import io.github.spanwright.simulation.scenario.Drift;
import io.github.spanwright.simulation.scenario.EstimateError;
import io.github.spanwright.simulation.scenario.LinkTrace;
import io.github.spanwright.simulation.scenario.Scenario;
import io.github.spanwright.simulation.scenario.Trace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The actual run times and file sizes, as opposed to their estimates, and the load on hosts and
 * links.
 */
public final class ActualCosts {
  private final Problem problem;
  private final EstimateError estimateError;
  private final KeyedRandom runTimeRandom;
  private final KeyedRandom sizeRandom;
  private final StepFunction[] speedFactors;
  private final StepFunction[] bandwidthFactors;

  public ActualCosts(Problem problem, Scenario scenario, KeyedRandom rootRandom) {
    this.problem = problem;
    estimateError = scenario.errors();
    runTimeRandom = rootRandom.of("run times");
    sizeRandom = rootRandom.of("sizes");
    Platform platform = problem.platform();
    Drift drift = scenario.drift();
    scenario.speeds().keySet().forEach(platform::site);
    speedFactors = new StepFunction[platform.getPoolCount()];
    for (int poolIndex = 0; poolIndex < speedFactors.length; poolIndex++) {
      Trace trace = scenario.speeds().get(platform.getSiteId(platform.getSiteOfPool(poolIndex)));
      speedFactors[poolIndex] =
          new StepFunction(
              trace, drift.speed(), drift.step(), rootRandom.of("speeds").of(poolIndex));
    }
    Map<Integer, Trace> traces = indexTracesByChannel(scenario.bandwidths(), platform.getNetwork());
    bandwidthFactors = new StepFunction[platform.getNetwork().getChannelCount()];
    for (int channelIndex = 0; channelIndex < bandwidthFactors.length; channelIndex++) {
      KeyedRandom channelRandom = rootRandom.of("bandwidths").of(channelIndex);
      bandwidthFactors[channelIndex] =
          new StepFunction(
              traces.get(channelIndex), drift.bandwidth(), drift.step(), channelRandom);
    }
  }

  private static Map<Integer, Trace> indexTracesByChannel(List<LinkTrace> links, Network network) {
    Map<Integer, Trace> traces = new HashMap<>();
    for (LinkTrace link : links) {
      int sourceNodeIndex = network.getNodeIndex(link.from());
      int targetNodeIndex = network.getNodeIndex(link.to());
      int[] channels =
          IntStream.of(
                  network.findChannelIndex(sourceNodeIndex, targetNodeIndex),
                  network.findChannelIndex(targetNodeIndex, sourceNodeIndex))
              .filter(channelIndex -> channelIndex >= 0)
              .toArray();
      String endpoints = "'" + link.from() + "' and '" + link.to() + "'";
      if (channels.length == 0) {
        throw new BadInputException("there is a trace but no link between " + endpoints);
      }
      for (int channelIndex : channels) {
        if (traces.put(channelIndex, link.trace()) != null) {
          throw new BadInputException(
              "the link between " + endpoints + " has two traces; keep one");
        }
      }
    }
    return traces;
  }

  /** Returns the actual run time of the task on unloaded hosts, given its estimated run time. */
  public long getRunMicros(int taskIndex, long estimateMicros) {
    return applyEstimateError(estimateMicros, estimateError.runTime(), runTimeRandom, taskIndex);
  }

  public long getFileBytes(int fileIndex) {
    return applyEstimateError(
        problem.workflow().bytes(fileIndex), estimateError.size(), sizeRandom, fileIndex);
  }

  public StepFunction getSpeedFactor(int poolIndex) {
    return speedFactors[poolIndex];
  }

  public StepFunction getBandwidthFactor(int channelIndex) {
    return bandwidthFactors[channelIndex];
  }

  private long applyEstimateError(
      long estimate, double spread, KeyedRandom random, int streamIndex) {
    if (spread == 0) {
      return estimate;
    }
    double factor =
        switch (estimateError.distribution()) {
          case UNIFORM -> 1 + spread * (2 * random.of(streamIndex).sampleUniform() - 1);
          case LOGNORMAL ->
              StrictMath.exp(spread * (random.of(streamIndex).sampleGaussian() - spread / 2));
        };
    return Math.min(Micros.MAX, Math.round((double) estimate * factor));
  }
}
