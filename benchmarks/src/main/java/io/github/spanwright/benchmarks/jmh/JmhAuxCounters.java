package io.github.spanwright.benchmarks.jmh;

import org.openjdk.jmh.infra.BenchmarkParams;

/** Supports reporting metrics other than time in JMH results. */
final class JmhAuxCounters {
  private JmhAuxCounters() {}

  /**
   * Returns the weight that turns a counter into a mean. JMH sums a counter over all iterations,
   * forks and threads, so each must report its value multiplied by this weight.
   */
  static double computeWeight(BenchmarkParams params) {
    return 1.0
        / params.getMeasurement().getCount()
        / Math.max(1, params.getForks())
        / params.getThreads();
  }
}
