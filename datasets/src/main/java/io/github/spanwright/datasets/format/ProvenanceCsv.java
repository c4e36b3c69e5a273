package io.github.spanwright.datasets.format;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.github.spanwright.core.metrics.CompletedTransferTable;
import io.github.spanwright.core.metrics.JobAttemptTable;
import io.github.spanwright.core.metrics.Outcome;
import io.github.spanwright.core.metrics.Run;
import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.datasets.text.CsvFormulaEscaper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a run as one CSV table. Times are in seconds, and list elements are separated by
 * semicolons.
 */
record ProvenanceCsv(Run run) implements OutputFile.Text {
  private static final List<String> HEADER =
      List.of(
          "kind",
          "task",
          "type",
          "estimate",
          "attempt",
          "outcome",
          "site",
          "hosts",
          "from",
          "submitted",
          "dispatched",
          "start",
          "end",
          "inputs",
          "outputs",
          "bytes",
          "reason");

  @Override
  public void writeTo(Writer out) throws IOException {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    try {
      csv.writeRecord(HEADER);
      int[] ordinals = Provenance.computeAttemptOrdinals(run);
      for (int jobIndex = 0; jobIndex < ordinals.length; jobIndex++) {
        csv.writeRecord(createJobRow(jobIndex, ordinals[jobIndex]).fields);
      }
      for (int transferIndex = 0; transferIndex < run.transfers().size(); transferIndex++) {
        csv.writeRecord(createTransferRow(transferIndex).fields);
      }
      run.givenUp()
          .forEach(
              (taskIndex, reason) -> csv.writeRecord(createAbandonedRow(taskIndex, reason).fields));
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
    csv.flush();
  }

  private Row createJobRow(int jobIndex, int ordinal) {
    JobAttemptTable jobs = run.getAttempts();
    Task task = run.problem().workflow().task(jobs.getTaskIndex(jobIndex));
    String hosts =
        IntStream.range(0, jobs.getHostCount(jobIndex))
            .mapToObj(
                hostPosition ->
                    run.problem().platform().host(jobs.getHostIndex(jobIndex, hostPosition)))
            .map(host -> Integer.toString(host.number()))
            .collect(Collectors.joining(";"));
    return new Row("job")
        .setText("task", task.id())
        .setText("type", task.type())
        .setTime("estimate", run.isTrace() ? Run.UNKNOWN : Micros.of(task.work()))
        .setText("attempt", Integer.toString(ordinal))
        .setText("outcome", Provenance.formatOutcome(jobs.getOutcome(jobIndex)))
        .setText("site", getSiteId(jobs.getSiteIndex(jobIndex)))
        .setText("hosts", hosts)
        .setTime("submitted", jobs.getSubmittedMicros(jobIndex))
        .setTime("dispatched", jobs.getDispatchedMicros(jobIndex))
        .setTime("start", jobs.getStartMicros(jobIndex))
        .setTime("end", jobs.getEndMicros(jobIndex))
        .setFiles("inputs", task.inputs())
        .setFiles(
            "outputs", jobs.getOutcome(jobIndex) == Outcome.SUCCEEDED ? task.outputs() : List.of());
  }

  private Row createTransferRow(int transferIndex) {
    CompletedTransferTable transfers = run.transfers();
    return new Row("transfer")
        .setText("site", getSiteId(transfers.getRoute(transferIndex).getTargetIndex()))
        .setText("from", getSiteId(transfers.getRoute(transferIndex).getSourceIndex()))
        .setTime("start", transfers.getStartMicros(transferIndex))
        .setTime("end", transfers.getArrivalMicros(transferIndex))
        .setFiles("inputs", Provenance.getTransferFiles(run, transferIndex))
        .setText("bytes", Long.toString(transfers.getBytes(transferIndex)));
  }

  private Row createAbandonedRow(int taskIndex, String reason) {
    return new Row("given-up")
        .setText("task", run.problem().workflow().getTaskId(taskIndex))
        .setText("reason", reason);
  }

  private String getSiteId(int siteIndex) {
    return siteIndex == Run.UNKNOWN ? "" : run.problem().platform().getSiteId(siteIndex);
  }

  private static final class Row {
    final String[] fields = new String[HEADER.size()];

    Row(String kind) {
      Arrays.fill(fields, "");
      fields[0] = kind;
    }

    Row setText(String column, String value) {
      fields[HEADER.indexOf(column)] = CsvFormulaEscaper.escapeFormula(value);
      return this;
    }

    Row setTime(String column, long micros) {
      return micros == Run.UNKNOWN ? this : setText(column, Micros.format(micros));
    }

    Row setFiles(String column, List<DataFile> files) {
      return setText(column, files.stream().map(DataFile::id).collect(Collectors.joining(";")));
    }
  }
}
