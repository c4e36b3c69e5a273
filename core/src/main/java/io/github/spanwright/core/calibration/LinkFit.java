package io.github.spanwright.core.calibration;

import io.github.spanwright.core.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The parameters of one link in {@code seconds = files × perFile + bytes / bandwidth}.
 *
 * <p>The fit minimizes squared relative errors, so that a few long transfers do not dominate the
 * short ones, which determine the per-file overhead. Errors are relative to the fitted time,
 * because the measured time would bias the fit toward fast samples.
 *
 * @param transfers the number of samples
 * @param bandwidth the bytes per second
 * @param perFile the overhead in seconds; never negative
 * @param error the root mean square of the relative errors
 * @param separable false if the samples cannot distinguish the two parameters, as when all files
 *     have one size; all time is then attributed to the bytes
 */
public record LinkFit(
    int transfers, double bandwidth, double perFile, double error, boolean separable) {
  private static final int ITERATION_COUNT = 20;

  /** The minimum squared sine of the angle between the columns of files and of bytes. */
  private static final double MIN_SQUARED_SINE = 1e-6;

  /**
   * {@return the fit, in O(transfers)} Transfers of zero duration are ignored.
   *
   * @param transfers transfers that did not share the link
   * @throws BadInputException if none has both bytes and a duration
   */
  public static LinkFit of(List<TimedTransfer> transfers) {
    List<TimedTransfer> samples = new ArrayList<>(transfers);
    samples.removeIf(transfer -> transfer.seconds() == 0);
    double bytes = samples.stream().mapToDouble(TimedTransfer::bytes).sum();
    if (bytes == 0) {
      throw new BadInputException("no transfer has both bytes and a duration");
    }
    double meanBandwidth = bytes / samples.stream().mapToDouble(TimedTransfer::seconds).sum();
    LinkFit fit = solveWeighted(samples, TimedTransfer::seconds, meanBandwidth);
    for (int iteration = 1; iteration < ITERATION_COUNT; iteration++) {
      fit = solveWeighted(samples, fit::getErrorScale, meanBandwidth);
    }
    return fit.withError(samples);
  }

  /** Solves the normal equations, with each row divided by its scale. */
  private static LinkFit solveWeighted(
      List<TimedTransfer> transfers, ToDoubleFunction<TimedTransfer> scale, double meanBandwidth) {
    double filesSquaredSum = 0;
    double filesBytesSum = 0;
    double bytesSquaredSum = 0;
    double filesSecondsSum = 0;
    double bytesSecondsSum = 0;
    for (TimedTransfer transfer : transfers) {
      double weight = 1 / scale.applyAsDouble(transfer);
      double files = transfer.files() * weight;
      double bytes = transfer.bytes() * weight;
      double seconds = transfer.seconds() * weight;
      filesSquaredSum += files * files;
      filesBytesSum += files * bytes;
      bytesSquaredSum += bytes * bytes;
      filesSecondsSum += files * seconds;
      bytesSecondsSum += bytes * seconds;
    }
    double determinant = filesSquaredSum * bytesSquaredSum - filesBytesSum * filesBytesSum;
    double perFile =
        (filesSecondsSum * bytesSquaredSum - bytesSecondsSum * filesBytesSum) / determinant;
    double secondsPerByte =
        (bytesSecondsSum * filesSquaredSum - filesSecondsSum * filesBytesSum) / determinant;
    if (!(determinant > MIN_SQUARED_SINE * filesSquaredSum * bytesSquaredSum
        && secondsPerByte > 0)) {
      return new LinkFit(transfers.size(), meanBandwidth, 0, 0, false);
    }
    return new LinkFit(
        transfers.size(),
        perFile < 0 ? bytesSquaredSum / bytesSecondsSum : 1 / secondsPerByte,
        Math.max(0, perFile),
        0,
        true);
  }

  private LinkFit withError(List<TimedTransfer> samples) {
    double sumOfSquares =
        samples.stream()
            .mapToDouble(
                sample -> (sample.seconds() - predictSeconds(sample)) / getErrorScale(sample))
            .map(error -> error * error)
            .sum();
    return new LinkFit(
        transfers, bandwidth, perFile, Math.sqrt(sumOfSquares / transfers), separable);
  }

  private double predictSeconds(TimedTransfer transfer) {
    return transfer.files() * perFile + transfer.bytes() / bandwidth;
  }

  /** Returns the fitted time, or the measured time for an empty file whose fitted time is 0. */
  private double getErrorScale(TimedTransfer transfer) {
    double fittedSeconds = predictSeconds(transfer);
    return fittedSeconds > 0 ? fittedSeconds : transfer.seconds();
  }
}
