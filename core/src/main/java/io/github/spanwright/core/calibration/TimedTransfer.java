package io.github.spanwright.core.calibration;

import io.github.spanwright.core.BadInputException;

/**
 * One measured transfer, or the totals of several.
 *
 * @param from the id of the source; empty for the home site
 * @param to the id of the target; empty if only one link leaves the source
 * @param files the number of files
 * @param bytes their total size
 * @param start the start in seconds on any clock; NaN if the transfer did not share its link
 * @param seconds the time from start to arrival
 */
public record TimedTransfer(
    String from, String to, double files, double bytes, double start, double seconds) {
  /**
   * Validates the components.
   *
   * @param from the id of the source
   * @param to the id of the target
   * @param files the number of files
   * @param bytes their total size
   * @param start the start in seconds on any clock
   * @param seconds the time from start to arrival
   * @throws BadInputException if one is out of range
   */
  public TimedTransfer {
    if (!(files >= 1 && Double.isFinite(files))) {
      throw new BadInputException("a transfer must have 1 file or more, not " + files);
    } else if (!(bytes >= 0 && Double.isFinite(bytes))) {
      throw new BadInputException("a transfer must have 0 bytes or more, not " + bytes);
    } else if (!(seconds >= 0 && Double.isFinite(seconds))) {
      throw new BadInputException("a transfer must take 0 s or more, not " + seconds);
    }
  }

  /**
   * {@return a transfer that did not share its link}
   *
   * @param files the number of files
   * @param bytes their total size
   * @param seconds the time from start to arrival
   */
  public static TimedTransfer ofIsolated(double files, double bytes, double seconds) {
    return new TimedTransfer("", "", files, bytes, Double.NaN, seconds);
  }

  double getEndSeconds() {
    return start + seconds;
  }
}
