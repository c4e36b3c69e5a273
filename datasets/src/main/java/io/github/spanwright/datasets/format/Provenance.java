package io.github.spanwright.datasets.format;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.metrics.Outcome;
import io.github.spanwright.core.metrics.Run;
import io.github.spanwright.core.model.DataFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * The formats in which the provenance of a {@link Run} is written: the host, times, files and
 * attempt number of each job.
 */
public enum Provenance {
  /** One row for each job, each transfer and each abandoned task. */
  CSV,
  /** Chrome's trace event format, for Perfetto: a process for each site, a thread for each host. */
  CHROME;

  /**
   * {@return the format selected by a file's extension}
   *
   * @param file a path that ends in {@code .csv} or {@code .json}
   * @throws BadInputException if the extension is neither
   */
  public static Provenance of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".csv")) {
      return CSV;
    } else if (name.endsWith(".json")) {
      return CHROME;
    }
    throw new BadInputException(
        "the trace '" + file + "' must end in .csv, or in .json for Chrome's trace format");
  }

  /**
   * Writes the run atomically in this format, in time linear in the number of jobs and transfers.
   *
   * @param file the output path
   * @param run the run
   * @throws BadInputException if the file cannot be written
   */
  public void write(Run run, Path file) {
    OutputFile.write(file, this == CSV ? new ProvenanceCsv(run) : new ChromeTrace(run));
  }

  static String formatOutcome(Outcome outcome) {
    return outcome.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the 1-based ordinal of each attempt among the attempts of its task. */
  static int[] computeAttemptOrdinals(Run run) {
    Adjacency attemptsByTask = run.getAttemptsByTask();
    int[] ordinals = new int[attemptsByTask.getValueCount()];
    for (int taskIndex = 0; taskIndex < attemptsByTask.getRowCount(); taskIndex++) {
      for (int i = attemptsByTask.getStart(taskIndex); i < attemptsByTask.getEnd(taskIndex); i++) {
        ordinals[attemptsByTask.getValue(i)] = i - attemptsByTask.getStart(taskIndex) + 1;
      }
    }
    return ordinals;
  }

  static List<DataFile> getTransferFiles(Run run, int transferIndex) {
    return Adjacency.createLazyList(
        run.transfers().getFileCount(transferIndex),
        filePosition ->
            run.problem()
                .workflow()
                .file(run.transfers().getFileIndex(transferIndex, filePosition)));
  }
}
