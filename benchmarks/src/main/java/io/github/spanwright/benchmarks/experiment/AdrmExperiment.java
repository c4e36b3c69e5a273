package io.github.spanwright.benchmarks.experiment;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.core.forecast.Adrm;
import io.github.spanwright.core.forecast.Forecaster;
import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.simulation.Simulation;
import io.github.spanwright.simulation.grid.ActiveTransfer;
import io.github.spanwright.simulation.grid.Grid;
import io.github.spanwright.simulation.grid.Policy;
import io.github.spanwright.simulation.scenario.Drift;
import io.github.spanwright.simulation.scenario.Scenario;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;

/**
 * Predicts 16 MB transfers from 64 kB probes, the sizes on Berman's slides, over a 10 Mbit/s link
 * with drifting bandwidth. Noise is added to the probe times, because simulated flows have none.
 */
final class AdrmExperiment {
  private static final long PROBE_BYTES = 64_000;
  private static final long FILE_BYTES = 16_000_000;
  private static final double BANDWIDTH = 1.25e6;
  private static final double[] LATENCIES = {0.002, 0.02, 0.08};
  private static final Scenario LOAD_SCENARIO =
      Scenario.builder("load").drift(new Drift(0, 0.4, 300)).build();
  private static final double PROBE_NOISE = 0.1;
  private static final int TRANSFER_COUNT = 144;
  private static final int WARM_UP_TRANSFER_COUNT = 20;
  private static final double TRANSFER_INTERVAL_SECONDS = 600;
  private static final double PROBE_LEAD_SECONDS = 10;
  private static final List<String> PREDICTORS =
      List.of("size / probe bandwidth", "forecast of earlier transfers", "AdRM");

  private AdrmExperiment() {}

  static Table<?> runExperiment(ExperimentRunner runner) {
    ExperimentTableBuilder tableBuilder =
        new ExperimentTableBuilder(
            "Mean error as a fraction of the actual time, with 95 % intervals", "predictor");
    tableBuilder.addColumn("latency", "latency", ColumnUnit.SECONDS);
    SeedSamples.addIntervalColumns(tableBuilder, "error", "error", ColumnUnit.PERCENT);
    SeedSamples.addIntervalColumns(
        tableBuilder, "ratio", "ratio to size / probe", ColumnUnit.NUMBER);
    for (double latency : LATENCIES) {
      runner
          .monitor()
          .beginStep("transfers with a latency of " + ColumnUnit.SECONDS.format(latency));
      Problem problem = createProblem(latency);
      List<double[]> errors =
          SeedSamples.streamSeeds(runner)
              .mapToObj(seed -> computeMeanErrors(simulateTransferSeconds(problem, seed), seed))
              .toList();
      double[] baselineErrors = errors.stream().mapToDouble(seedErrors -> seedErrors[0]).toArray();
      for (String predictor : PREDICTORS) {
        double[] predictorErrors =
            errors.stream()
                .mapToDouble(seedErrors -> seedErrors[PREDICTORS.indexOf(predictor)])
                .toArray();
        tableBuilder.addRow(
            predictor,
            DoubleStream.concat(
                DoubleStream.of(latency),
                SeedSamples.computeMeanAndRatio(predictorErrors, baselineErrors)));
      }
    }
    return tableBuilder.build();
  }

  /**
   * Returns a problem with alternating probes and files, each sent as soon as it is available on
   * the server.
   */
  private static Problem createProblem(double latency) {
    WorkflowBuilder workflow = Workflow.builder("transfers");
    for (int i = 0; i < TRANSFER_COUNT; i++) {
      // Offset from the drift steps; otherwise the bandwidth would never change between a probe and
      // its file.
      double availableSeconds = TRANSFER_INTERVAL_SECONDS * (i + 0.5 * i / TRANSFER_COUNT);
      workflow.file("probe" + i, PROBE_BYTES).at("server", availableSeconds).deliverTo("client");
      workflow
          .file("file" + i, FILE_BYTES)
          .at("server", availableSeconds + PROBE_LEAD_SECONDS)
          .deliverTo("client");
    }
    Link link = Link.between("server", "client", BANDWIDTH).withLatency(latency);
    return Problem.of(
        workflow.build(), Platform.builder().site("server").site("client").link(link).build());
  }

  /** Returns the simulated transfer time of each probe and file in seconds. */
  private static double[] simulateTransferSeconds(Problem problem, long seed) {
    double[] transferSeconds = new double[problem.workflow().getFileCount()];
    Simulation.of(problem, LOAD_SCENARIO)
        .withSeed(seed)
        .run("stopwatch", grid -> new TransferTimer(grid, transferSeconds));
    return transferSeconds;
  }

  /**
   * Returns each predictor's mean error as a fraction of the actual time, excluding the warm-up
   * transfers.
   */
  private static double[] computeMeanErrors(double[] transferSeconds, long seed) {
    Random noise = new Random(seed);
    Adrm adrm = new Adrm();
    Forecaster historyForecaster = Forecaster.leastAbsoluteError();
    double[] errors = new double[PREDICTORS.size()];
    for (int i = 0; i < TRANSFER_COUNT; i++) {
      double probeBandwidth =
          PROBE_BYTES
              / (transferSeconds[2 * i] * StrictMath.exp(PROBE_NOISE * noise.nextGaussian()));
      double actualSeconds = transferSeconds[2 * i + 1];
      if (i >= WARM_UP_TRANSFER_COUNT) {
        double[] predictedSeconds = {
          FILE_BYTES / probeBandwidth,
          historyForecaster.next(),
          adrm.seconds(probeBandwidth, FILE_BYTES)
        };
        for (int predictorIndex = 0; predictorIndex < errors.length; predictorIndex++) {
          errors[predictorIndex] +=
              Math.abs(predictedSeconds[predictorIndex] - actualSeconds)
                  / actualSeconds
                  / (TRANSFER_COUNT - WARM_UP_TRANSFER_COUNT);
        }
      }
      adrm.observe(probeBandwidth, FILE_BYTES, actualSeconds);
      historyForecaster.update(actualSeconds);
    }
    return errors;
  }

  private static final class TransferTimer implements Policy {
    private final Grid grid;
    private final double[] transferSeconds;

    TransferTimer(Grid grid, double[] transferSeconds) {
      this.grid = grid;
      this.transferSeconds = transferSeconds;
    }

    @Override
    public void ready(int[] tasks) {}

    @Override
    public void onTransferArrived(ActiveTransfer transfer) {
      int fileIndex = transfer.getFileIndexes()[0];
      long availableMicros =
          grid.problem().getReplicaMicros(grid.problem().getReplicaSites().getStart(fileIndex));
      transferSeconds[fileIndex] = Micros.toSeconds(grid.now() - availableMicros);
    }
  }
}
