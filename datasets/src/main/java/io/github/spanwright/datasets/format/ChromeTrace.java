package io.github.spanwright.datasets.format;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.spanwright.core.metrics.CompletedTransferTable;
import io.github.spanwright.core.metrics.JobAttemptTable;
import io.github.spanwright.core.metrics.Run;
import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Route;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.datasets.text.JsonOutput;
import java.io.IOException;
import java.io.Writer;

/**
 * Writes a run in Chrome's trace event format, whose time unit is the microsecond. A job is a slice
 * on each of its hosts. Transfers can overlap, so they are asynchronous events at their target
 * site.
 */
record ChromeTrace(Run run) implements OutputFile.Text {
  @Override
  public void writeTo(Writer out) throws IOException {
    JsonOutput.write(
        out,
        json -> {
          json.writeArrayFieldStart("traceEvents");
          writeMetadataEvents(json);
          int[] ordinals = Provenance.computeAttemptOrdinals(run);
          for (int jobIndex = 0; jobIndex < ordinals.length; jobIndex++) {
            if (run.getAttempts().getStartMicros(jobIndex) != Run.UNKNOWN) {
              writeJobEvents(json, jobIndex, ordinals[jobIndex]);
            }
          }
          for (int transferIndex = 0; transferIndex < run.transfers().size(); transferIndex++) {
            writeTransferEvents(json, transferIndex);
          }
          json.writeEndArray();
        });
  }

  private void writeMetadataEvents(JsonGenerator json) throws IOException {
    Platform platform = run.problem().platform();
    for (int siteIndex = 0; siteIndex < platform.getSiteCount(); siteIndex++) {
      writeNameEvent(json, "process_name", siteIndex, -1, platform.getSiteId(siteIndex));
    }
    for (int hostIndex = 0; hostIndex < platform.getHostCount(); hostIndex++) {
      writeNameEvent(
          json,
          "thread_name",
          platform.getSiteOfHost(hostIndex),
          hostIndex,
          platform.host(hostIndex).toString());
    }
  }

  private void writeNameEvent(
      JsonGenerator json, String kind, int siteIndex, int hostIndex, String name)
      throws IOException {
    beginEvent(json, "M", kind, siteIndex, hostIndex);
    json.writeObjectFieldStart("args");
    json.writeStringField("name", name);
    json.writeEndObject();
    json.writeEndObject();
  }

  private void writeJobEvents(JsonGenerator json, int jobIndex, int ordinal) throws IOException {
    JobAttemptTable jobs = run.getAttempts();
    Task task = run.problem().workflow().task(jobs.getTaskIndex(jobIndex));
    for (int hostPosition = 0; hostPosition < jobs.getHostCount(jobIndex); hostPosition++) {
      beginEvent(
          json,
          "X",
          task.id(),
          jobs.getSiteIndex(jobIndex),
          jobs.getHostIndex(jobIndex, hostPosition));
      json.writeStringField("cat", Provenance.formatOutcome(jobs.getOutcome(jobIndex)));
      json.writeNumberField("ts", jobs.getStartMicros(jobIndex));
      json.writeNumberField("dur", jobs.getRunMicros(jobIndex));
      json.writeObjectFieldStart("args");
      json.writeNumberField("attempt", ordinal);
      if (hostPosition == 0) {
        JsonOutput.writeStringsIfNotEmpty(json, "inputs", task.inputs(), DataFile::id);
        JsonOutput.writeStringsIfNotEmpty(json, "outputs", task.outputs(), DataFile::id);
      }
      json.writeEndObject();
      json.writeEndObject();
    }
  }

  private void writeTransferEvents(JsonGenerator json, int transferIndex) throws IOException {
    CompletedTransferTable transfers = run.transfers();
    beginTransferEvent(json, "b", transferIndex, transfers.getStartMicros(transferIndex));
    json.writeObjectFieldStart("args");
    json.writeNumberField("bytes", transfers.getBytes(transferIndex));
    JsonOutput.writeStringsIfNotEmpty(
        json, "files", Provenance.getTransferFiles(run, transferIndex), DataFile::id);
    json.writeEndObject();
    json.writeEndObject();
    beginTransferEvent(json, "e", transferIndex, transfers.getArrivalMicros(transferIndex));
    json.writeEndObject();
  }

  private void beginTransferEvent(
      JsonGenerator json, String phase, int transferIndex, long timeMicros) throws IOException {
    Route route = run.transfers().getRoute(transferIndex);
    beginEvent(
        json,
        phase,
        "from " + run.problem().platform().getSiteId(route.getSourceIndex()),
        route.getTargetIndex(),
        -1);
    json.writeStringField("cat", "transfer");
    json.writeStringField("id", "0x" + Integer.toHexString(transferIndex + 1));
    json.writeNumberField("ts", timeMicros);
  }

  /**
   * Starts an event. Viewers interpret IDs as operating system IDs: they must be nonzero, and a
   * site's main thread has the site's process ID.
   */
  private void beginEvent(
      JsonGenerator json, String phase, String name, int siteIndex, int hostIndex)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("ph", phase);
    json.writeStringField("name", name);
    json.writeNumberField("pid", 1 + siteIndex);
    json.writeNumberField(
        "tid",
        1 + (hostIndex < 0 ? siteIndex : run.problem().platform().getSiteCount() + hostIndex));
  }
}
