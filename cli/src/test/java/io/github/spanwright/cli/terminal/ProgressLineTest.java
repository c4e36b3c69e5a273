package io.github.spanwright.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.schedule.Progress;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private final StringWriter output = new StringWriter();
  private long clockSeconds;
  private final ProgressLine progressLine =
      new ProgressLine(new PrintWriter(output), () -> TimeUnit.SECONDS.toNanos(clockSeconds));

  @Test
  void showsElapsedThenRemainingTime() {
    Progress progress = progressLine.beginStep("min-min on mcell");
    clockSeconds = 30;
    progressLine.drawLine();
    assertThat(output.toString()).endsWith("min-min on mcell  0:30");
    progress.update(1, 4);
    progressLine.drawLine();
    assertThat(output.toString()).endsWith("min-min on mcell  25%, 1:30 left");
  }

  @Test
  void truncatesToEightyColumnsAndErasesOnEnd() {
    progressLine.beginStep("x".repeat(200)).update(1, 1_000);
    clockSeconds = 100;
    progressLine.drawLine();
    assertThat(output.toString()).hasSizeLessThan(80).endsWith("27:45:00 left");
    progressLine.endStep();
    progressLine.drawLine();
    assertThat(output.toString()).endsWith("left\r\033[K");
  }
}
