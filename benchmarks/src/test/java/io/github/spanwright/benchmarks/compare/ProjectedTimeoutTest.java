package io.github.spanwright.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProjectedTimeoutTest {
  private final AtomicLong clockSeconds = new AtomicLong();
  private final AtomicLong forwardedCount = new AtomicLong();
  private final ProjectedTimeout timeout =
      new ProjectedTimeout(
          (completedCount, totalCount) -> forwardedCount.set(completedCount),
          () -> clockSeconds.get() * 1_000_000_000);

  private void reportProgress(long nowSeconds, long completedCount) {
    clockSeconds.set(nowSeconds);
    timeout.update(completedCount, 3605);
  }

  @Test
  void abortsWhenProjectedTimeExceedsLimit() {
    reportProgress(0, 1);
    reportProgress(3, 3);
    assertThatThrownBy(() -> reportProgress(5, 5))
        .isInstanceOf(ProjectedTimeout.ExceededException.class)
        .hasMessage("projected remaining time is 60 min");
  }

  @Test
  void ignoresSetupTimeAndAllowsShortProjection() {
    reportProgress(900, 1);
    reportProgress(905, 100);
    reportProgress(1100, 3605);
    assertThat(forwardedCount).hasValue(3605);
  }
}
