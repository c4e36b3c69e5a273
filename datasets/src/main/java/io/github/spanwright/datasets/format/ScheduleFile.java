package io.github.spanwright.datasets.format;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Route;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleValidator;
import io.github.spanwright.core.schedule.TransferTable;
import io.github.spanwright.datasets.text.InputFile;
import io.github.spanwright.datasets.text.JsonOutput;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;

/** Reads and writes schedule files, whose times are exact to the microsecond. */
public final class ScheduleFile {
  static final String FORMAT = "spanwright-schedule/1";

  private ScheduleFile() {}

  /**
   * Reads a schedule of the problem without validating its times; use {@link ScheduleValidator} for
   * that.
   *
   * @param path the file
   * @param problem the problem
   * @return the schedule
   * @throws io.github.spanwright.core.BadInputException if the file is not a well-formed schedule
   * @throws io.github.spanwright.core.schedule.InvalidScheduleException if the file is well-formed
   *     but its tasks, hosts, files or routes do not match the problem
   */
  public static Schedule read(Path path, Problem problem) {
    return InputFile.read(path, file -> ScheduleReader.read(file, problem));
  }

  /**
   * Writes the schedule atomically, in time linear in its size.
   *
   * @param schedule the schedule
   * @param path the file
   */
  public static void write(Schedule schedule, Path path) {
    OutputFile.write(path, out -> write(schedule, out));
  }

  /**
   * Writes the schedule and flushes {@code out} without closing it.
   *
   * @param schedule the schedule
   * @param out the destination, which is left open
   * @throws IOException if {@code out} fails
   */
  public static void write(Schedule schedule, Writer out) throws IOException {
    JsonOutput.write(out, FORMAT, json -> writeMembers(schedule, json));
  }

  private static void writeMembers(Schedule schedule, JsonGenerator json) throws IOException {
    json.writeStringField("heuristic", schedule.heuristic());
    writeTime(json, "makespan", schedule.getMakespanMicros());
    json.writeArrayFieldStart("tasks");
    for (int taskIndex = 0; taskIndex < schedule.problem().workflow().getTaskCount(); taskIndex++) {
      writeTask(schedule, taskIndex, json);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("transfers");
    for (int transferIndex = 0;
        transferIndex < schedule.getTransferTable().size();
        transferIndex++) {
      writeTransfer(schedule, transferIndex, json);
    }
    json.writeEndArray();
  }

  private static void writeTask(Schedule schedule, int taskIndex, JsonGenerator json)
      throws IOException {
    Platform platform = schedule.problem().platform();
    json.writeStartObject();
    json.writeStringField("id", schedule.problem().workflow().getTaskId(taskIndex));
    json.writeStringField("site", platform.getSiteId(schedule.site(taskIndex)));
    json.writeArrayFieldStart("hosts");
    Adjacency hosts = schedule.hosts();
    for (int i = hosts.getStart(taskIndex); i < hosts.getEnd(taskIndex); i++) {
      json.writeNumber(platform.host(hosts.getValue(i)).number());
    }
    json.writeEndArray();
    writeTime(json, "start", schedule.getStartMicros(taskIndex));
    writeTime(json, "end", schedule.getEndMicros(taskIndex));
    json.writeEndObject();
  }

  private static void writeTransfer(Schedule schedule, int transferIndex, JsonGenerator json)
      throws IOException {
    Problem problem = schedule.problem();
    TransferTable transfers = schedule.getTransferTable();
    Route route = transfers.getRoute(transferIndex);
    json.writeStartObject();
    json.writeArrayFieldStart("files");
    for (int filePosition = 0;
        filePosition < transfers.getFileCount(transferIndex);
        filePosition++) {
      json.writeString(
          problem.workflow().getFileId(transfers.getFileIndex(transferIndex, filePosition)));
    }
    json.writeEndArray();
    json.writeArrayFieldStart("route");
    for (int nodePosition = 0; nodePosition <= route.getHopCount(); nodePosition++) {
      json.writeString(problem.platform().getNetwork().getNodeId(route.getNodeIndex(nodePosition)));
    }
    json.writeEndArray();
    json.writeArrayFieldStart("hops");
    for (int hopIndex = 0; hopIndex < route.getHopCount(); hopIndex++) {
      json.writeStartArray();
      json.writeNumber(Micros.format(transfers.getHopStartMicros(transferIndex, hopIndex)));
      json.writeNumber(Micros.format(transfers.getHopEndMicros(transferIndex, hopIndex)));
      json.writeEndArray();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeTime(JsonGenerator json, String key, long micros) throws IOException {
    json.writeFieldName(key);
    json.writeNumber(Micros.format(micros));
  }
}
