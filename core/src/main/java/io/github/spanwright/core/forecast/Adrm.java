package io.github.spanwright.core.forecast;

import io.github.spanwright.core.BadInputException;
import java.util.Arrays;

/**
 * Predicts the time of a large transfer from the bandwidth of a small probe: adaptive regression
 * modeling, after Faerman, Su, Wolski and Berman (SC 1999). Not thread-safe.
 *
 * <p>After each transfer it fits {@code throughput = a + b * probe} by least squares to a sliding
 * window, in O(window). Before the first transfer it predicts the probe's bandwidth. With fewer
 * than three transfers, or equal probes, it scales the probe by the ratio of the window's means.
 * The line is bounded below by the minimum of that value and the window's lowest throughput.
 */
public final class Adrm {
  private static final int DEFAULT_WINDOW = 20;
  private static final int MIN_SAMPLE_COUNT = 3;

  /** Probes whose relative standard deviation is below this differ only by rounding. */
  private static final double MIN_RELATIVE_SPREAD = 1e-6;

  private final double[] probeBandwidths;
  private final double[] throughputs;
  private int sampleCount;
  private int nextIndex;
  private double meanProbeBandwidth = 1;
  private double meanThroughput = 1;
  private double slope;
  private double minThroughput;
  private boolean fitted;

  /** Creates a model with a window of 20 transfers. */
  public Adrm() {
    this(DEFAULT_WINDOW);
  }

  /**
   * Creates a model.
   *
   * @param windowSize the number of recent transfers to fit; at least 1
   */
  public Adrm(int windowSize) {
    if (windowSize < 1) {
      throw new BadInputException("the window must hold at least 1 transfer, not " + windowSize);
    }
    probeBandwidths = new double[windowSize];
    throughputs = new double[windowSize];
  }

  /**
   * Adds a measured transfer.
   *
   * @param probeBandwidth the bytes per second of a probe when the transfer began
   * @param bytes the size of the transfer
   * @param seconds its duration
   * @throws BadInputException if an argument is not positive
   */
  public void observe(double probeBandwidth, long bytes, double seconds) {
    requirePositive(probeBandwidth, "a probe's bandwidth");
    throughputs[nextIndex] =
        requirePositive((double) bytes, "a transfer's bytes")
            / requirePositive(seconds, "its seconds");
    probeBandwidths[nextIndex] = probeBandwidth;
    nextIndex = (nextIndex + 1) % probeBandwidths.length;
    sampleCount = Math.min(sampleCount + 1, probeBandwidths.length);
    fitLine();
  }

  private void fitLine() {
    meanProbeBandwidth = Arrays.stream(probeBandwidths).sum() / sampleCount;
    meanThroughput = Arrays.stream(throughputs).sum() / sampleCount;
    minThroughput = Arrays.stream(throughputs, 0, sampleCount).min().orElseThrow();
    double sumOfSquares = 0;
    double sumOfProducts = 0;
    for (int i = 0; i < sampleCount; i++) {
      sumOfSquares +=
          (probeBandwidths[i] - meanProbeBandwidth) * (probeBandwidths[i] - meanProbeBandwidth);
      sumOfProducts +=
          (probeBandwidths[i] - meanProbeBandwidth) * (throughputs[i] - meanThroughput);
    }
    slope = sumOfProducts / sumOfSquares;
    fitted =
        sampleCount >= MIN_SAMPLE_COUNT
            && Math.sqrt(sumOfSquares / sampleCount) > MIN_RELATIVE_SPREAD * meanProbeBandwidth;
  }

  /**
   * {@return the predicted duration of a transfer, in seconds}
   *
   * @param probeBandwidth the current bytes per second of a probe
   * @param bytes the size of the transfer
   */
  public double seconds(double probeBandwidth, long bytes) {
    if (bytes < 0) {
      throw new BadInputException("a transfer's bytes must be 0 or more, not " + bytes);
    }
    double scaledThroughput =
        requirePositive(probeBandwidth, "a probe's bandwidth")
            * meanThroughput
            / meanProbeBandwidth;
    double regressionThroughput = meanThroughput + slope * (probeBandwidth - meanProbeBandwidth);
    return bytes
        / (fitted
            ? Math.max(regressionThroughput, Math.min(scaledThroughput, minThroughput))
            : scaledThroughput);
  }

  static double requirePositive(double value, String description) {
    if (!(value > 0 && Double.isFinite(value))) {
      throw new BadInputException(description + " must be a finite number above 0, not " + value);
    }
    return value;
  }
}
