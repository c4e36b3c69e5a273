package io.github.spanwright.cli.terminal;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.core.schedule.Progress;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A terminal line, redrawn in place, that shows the current step and its estimated remaining time.
 */
final class ProgressLine {
  private static final long INITIAL_DELAY_MILLIS = 500;
  private static final long REDRAW_MILLIS = 200;
  private static final int MAX_STEP_NAME_LENGTH = 50;
  private static final String ERASE_LINE = "\r\033[K";

  /** Stores the progress without printing it, so that the worker thread does not block on I/O. */
  private static final class Step implements Progress {
    final String name;
    final long startNanos;
    volatile double completedFraction;

    Step(String name, long startNanos) {
      this.name = name;
      this.startNanos = startNanos;
    }

    @Override
    public void update(long completedCount, long totalCount) {
      completedFraction = (double) completedCount / (double) Math.max(1, totalCount);
    }
  }

  private final PrintWriter err;
  private final LongSupplier nanoClock;
  private @Nullable Step step;
  private boolean isVisible;

  ProgressLine(PrintWriter err, LongSupplier nanoClock) {
    this.err = err;
    this.nanoClock = nanoClock;
  }

  /**
   * Creates a line that a timer redraws periodically, starting after {@code INITIAL_DELAY_MILLIS}.
   */
  static ProgressLine createWithTimer(PrintWriter err) {
    ProgressLine line = new ProgressLine(err, System::nanoTime);
    TimerTask redrawTask =
        new TimerTask() {
          @Override
          public void run() {
            line.drawLine();
          }
        };
    new Timer("spanwright-progress", true)
        .schedule(redrawTask, INITIAL_DELAY_MILLIS, REDRAW_MILLIS);
    return line;
  }

  synchronized Progress beginStep(String name) {
    // Truncate the name, because a wrapped line cannot be erased.
    String text = ColumnUnit.TEXT.format(name);
    String truncatedName =
        text.length() > MAX_STEP_NAME_LENGTH
            ? text.substring(0, MAX_STEP_NAME_LENGTH - 3) + "..."
            : text;
    step = new Step(truncatedName, nanoClock.getAsLong());
    return step;
  }

  synchronized void drawLine() {
    if (step == null) {
      return;
    }
    double elapsedSeconds = (double) (nanoClock.getAsLong() - step.startNanos) / 1e9;
    double completedFraction = step.completedFraction;
    String statusText =
        completedFraction > 0 && elapsedSeconds >= 1
            ? (int) (100 * completedFraction)
                + "%, "
                + formatDuration(elapsedSeconds * (1 - completedFraction) / completedFraction)
                + " left"
            : formatDuration(elapsedSeconds);
    err.print(ERASE_LINE + step.name + "  " + statusText);
    err.flush();
    isVisible = true;
  }

  synchronized void printAbove(String text) {
    eraseLine();
    err.println(text);
  }

  synchronized void endStep() {
    step = null;
    eraseLine();
  }

  private void eraseLine() {
    if (isVisible) {
      err.print(ERASE_LINE);
      err.flush();
      isVisible = false;
    }
  }

  private static String formatDuration(double seconds) {
    long roundedSeconds = Math.round(seconds);
    return roundedSeconds < 3600
        ? String.format(Locale.ROOT, "%d:%02d", roundedSeconds / 60, roundedSeconds % 60)
        : String.format(
            Locale.ROOT,
            "%d:%02d:%02d",
            roundedSeconds / 3600,
            roundedSeconds / 60 % 60,
            roundedSeconds % 60);
  }
}
