package io.github.spanwright.benchmarks.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

class ForecastBenchmarkTest {
  @Test
  void updateDoesNotAllocate() {
    ForecastBenchmark benchmark = new ForecastBenchmark();
    benchmark.generateSamples();
    ThreadMXBean threadBean = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    assertThat(threadBean.getCurrentThreadAllocatedBytes()).as("the counter works").isPositive();
    double sum = 0;
    // Use the minimum of three rounds, because class loading and compilation also allocate on this
    // thread.
    long minAllocatedBytes = Long.MAX_VALUE;
    for (int round = 0; round < 3; round++) {
      long initialBytes = threadBean.getCurrentThreadAllocatedBytes();
      for (int updateIndex = 0; updateIndex < 1_000; updateIndex++) {
        sum += benchmark.update();
      }
      minAllocatedBytes =
          Math.min(minAllocatedBytes, threadBean.getCurrentThreadAllocatedBytes() - initialBytes);
    }
    assertThat(minAllocatedBytes).isZero();
    assertThat(sum).isPositive();
  }
}
