package io.github.spanwright.datasets.export;

import io.github.spanwright.core.chart.GanttChart;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Schedule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Creates plans with specified sites, and runs exported scripts. */
final class PlanFixtures {
  private PlanFixtures() {}

  /** The exit code of a process and its combined standard output and error. */
  record ProcessResult(int exitCode, String output) {}

  /** Schedules the tasks in topological order, each at {@code sites[taskIndex]}. */
  static Schedule scheduleAtSites(Problem problem, int... sites) {
    GanttChart chart = new GanttChart(problem, Progress.SILENT);
    for (int i = 0; i < sites.length; i++) {
      int taskIndex = problem.workflow().getLevels().getValue(i);
      chart.commitAtSite(taskIndex, sites[taskIndex]);
    }
    return chart.finish("by hand");
  }

  static ProcessResult runProcess(Path directory, List<String> command)
      throws IOException, InterruptedException {
    return runProcess(new ProcessBuilder(command).directory(directory.toFile()));
  }

  static ProcessResult runProcess(ProcessBuilder processBuilder)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile("spanwright", ".log");
    Process process = processBuilder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      return new ProcessResult(
          process.waitFor(5, TimeUnit.MINUTES) ? process.exitValue() : -1, Files.readString(log));
    } finally {
      process.destroy();
      Files.delete(log);
    }
  }
}
