package io.github.spanwright.core.capacity;

import io.github.spanwright.core.BadInputException;

/**
 * The resources that one data plan requires. Its rates assume fully busy CPUs of speed 1 and a
 * constant data rate.
 *
 * @param plan the data plan
 * @param jobs the number of tasks that run on the grid
 * @param cpuSeconds the sum of their work times their cores
 * @param homeCpuSeconds the same sum for the tasks that run at the home site
 * @param bytesSent the bytes sent to the sites, counting every copy
 * @param bytesPerExtraSite the additional bytes sent for one more site
 * @param bytesReturned the bytes sent from the sites, in the opposite direction
 * @param criticalPathSeconds the longest path of work among the tasks that run on the grid
 */
public record Requirement(
    DataPlan plan,
    int jobs,
    double cpuSeconds,
    double homeCpuSeconds,
    double bytesSent,
    double bytesPerExtraSite,
    double bytesReturned,
    double criticalPathSeconds) {

  /**
   * {@return the time to solution, which is at least the critical path}
   *
   * @param cpuCount the number of CPUs
   */
  public double seconds(int cpuCount) {
    return Math.max(criticalPathSeconds, computeBusySeconds(cpuCount));
  }

  private double computeBusySeconds(int cpuCount) {
    if (cpuCount < 1) {
      throw new BadInputException("the number of CPUs must be 1 or more, not " + cpuCount);
    }
    return cpuSeconds / cpuCount;
  }

  /**
   * {@return the job start rate that keeps the CPUs busy}
   *
   * @param cpuCount the number of CPUs
   */
  public double jobsPerSecond(int cpuCount) {
    return computeRate(jobs, cpuCount);
  }

  /**
   * {@return the total incoming bandwidth of the sites that keeps the CPUs busy}
   *
   * @param cpuCount the number of CPUs
   */
  public double bytesPerSecond(int cpuCount) {
    return computeRate(bytesSent, cpuCount);
  }

  /**
   * {@return the additional bandwidth for one more site}
   *
   * @param cpuCount the number of CPUs
   */
  public double bytesPerSecondPerSite(int cpuCount) {
    return computeRate(bytesPerExtraSite, cpuCount);
  }

  /**
   * {@return the number of CPUs that a bandwidth keeps busy: bandwidth × job seconds / job bytes,
   * rounded down (Espinosa, section 6.4)} It is infinite if nothing is sent.
   *
   * @param bytesPerSecond the bandwidth; positive
   */
  public double cpusFed(double bytesPerSecond) {
    if (!(bytesPerSecond > 0 && Double.isFinite(bytesPerSecond))) {
      throw new BadInputException(
          "the bandwidth must be a finite number above 0, not " + bytesPerSecond);
    }
    // The tolerance prevents a rounding error from flooring an exact integer to the one below.
    return bytesSent == 0
        ? Double.POSITIVE_INFINITY
        : Math.floor(bytesPerSecond * cpuSeconds / bytesSent * (1 + 1e-9));
  }

  /**
   * {@return the time to solution when either the CPUs or the bandwidth is the bottleneck}
   *
   * @param cpuCount the number of CPUs
   * @param bytesPerSecond the total bandwidth
   */
  public double seconds(int cpuCount, double bytesPerSecond) {
    return Math.max(seconds(cpuCount), bytesSent / bytesPerSecond);
  }

  private double computeRate(double amount, int cpuCount) {
    double seconds = computeBusySeconds(cpuCount);
    return amount == 0 ? 0 : amount / seconds;
  }
}
