package io.github.spanwright.datasets.format;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Host;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.InvalidScheduleException;
import io.github.spanwright.core.streaming.Loads;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.core.streaming.MappingValidator;
import io.github.spanwright.datasets.text.InputFile;
import io.github.spanwright.datasets.text.JsonInput;
import io.github.spanwright.datasets.text.JsonOutput;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Reads and writes mapping files, which specify the host of each task of a problem that runs once
 * per frame.
 */
public final class MappingFile {
  static final String FORMAT = "spanwright-mapping/1";

  private static final List<String> KEYS = List.of("format", "heuristic", "frameRate", "tasks");
  private static final List<String> TASK_KEYS = List.of("id", "site", "hosts");

  /** The contents of a well-formed file, before validation against a problem. */
  private record ParsedMapping(String heuristic, double frameRate, List<TaskEntry> tasks) {}

  private record TaskEntry(String id, String siteId, List<Integer> hosts) {}

  private MappingFile() {}

  /**
   * Reads a mapping of the problem, and validates the frame rate that the file specifies.
   *
   * @param path the file
   * @param problem the problem
   * @return the validated mapping
   * @throws BadInputException if the file is not a well-formed mapping
   * @throws InvalidScheduleException if the file is well-formed but violates a constraint of the
   *     model
   */
  public static Mapping read(Path path, Problem problem) {
    return InputFile.read(path, file -> read(file, problem));
  }

  static Mapping read(InputFile file, Problem problem) throws IOException {
    ParsedMapping parsed = JsonInput.read(file, MappingFile::readDocument);
    int[] hostByTask = new int[problem.workflow().getTaskCount()];
    Arrays.fill(hostByTask, Loads.UNPLACED);
    for (TaskEntry entry : parsed.tasks()) {
      assignTask(entry, problem, hostByTask);
    }
    Mapping mapping = Mapping.of(problem, parsed.heuristic(), hostByTask);
    MappingValidator.validate(mapping, parsed.frameRate());
    return mapping;
  }

  /**
   * Writes the mapping atomically, in time linear in the task count.
   *
   * @param mapping the mapping
   * @param path the file
   * @throws BadInputException if the file cannot be written
   */
  public static void write(Mapping mapping, Path path) {
    OutputFile.write(path, out -> write(mapping, out));
  }

  /**
   * Writes the mapping and flushes {@code out} without closing it.
   *
   * @param mapping the mapping
   * @param out the destination, which is left open
   * @throws IOException if {@code out} fails
   */
  public static void write(Mapping mapping, Writer out) throws IOException {
    JsonOutput.write(out, FORMAT, json -> writeMembers(mapping, json));
  }

  private static void writeMembers(Mapping mapping, JsonGenerator json) throws IOException {
    Problem problem = mapping.problem();
    json.writeStringField("heuristic", mapping.heuristic());
    JsonOutput.writeNumber(json, "frameRate", mapping.frameRate());
    json.writeArrayFieldStart("tasks");
    for (int taskIndex = 0; taskIndex < problem.workflow().getTaskCount(); taskIndex++) {
      Host host = problem.platform().host(mapping.hostOf(taskIndex));
      json.writeStartObject();
      json.writeStringField("id", problem.workflow().getTaskId(taskIndex));
      json.writeStringField("site", host.site());
      json.writeFieldName("hosts");
      json.writeArray(new int[] {host.number()}, 0, 1);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static ParsedMapping readDocument(JsonInput json) throws IOException {
    String heuristic = "unknown";
    double frameRate = 0;
    List<TaskEntry> tasks = List.of();
    JsonInput.Members members = json.readMembers("mapping", KEYS);
    while (members.next()) {
      switch (members.getKey()) {
        case "format" -> json.requireFormat(FORMAT);
        case "heuristic" -> heuristic = json.readString();
        case "frameRate" -> frameRate = json.readDouble();
        case "tasks" -> tasks = json.readList(MappingFile::readTaskEntry);
        default -> throw members.createUnhandledKeyError();
      }
    }
    members.requireKeys("format", "frameRate", "tasks");
    return new ParsedMapping(heuristic, frameRate, tasks);
  }

  private static TaskEntry readTaskEntry(JsonInput json) throws IOException {
    String id = "";
    String siteId = "";
    List<Integer> hosts = List.of();
    JsonInput.Members members = json.readMembers("task", TASK_KEYS);
    while (members.next()) {
      switch (members.getKey()) {
        case "id" -> id = json.readString();
        case "site" -> siteId = json.readString();
        case "hosts" -> hosts = json.readList(JsonInput::readInt);
        default -> throw members.createUnhandledKeyError();
      }
    }
    members.requireKeys("id", "site", "hosts");
    return new TaskEntry(id, siteId, hosts);
  }

  private static void assignTask(TaskEntry entry, Problem problem, int[] hostByTask) {
    String label = "task '" + entry.id() + "'";
    if (entry.hosts().size() != 1) {
      throw new InvalidScheduleException(
          label + " must have exactly one host, not " + entry.hosts());
    }
    try {
      int taskIndex = problem.workflow().task(entry.id()).index();
      if (hostByTask[taskIndex] != Loads.UNPLACED) {
        throw new InvalidScheduleException(label + " is placed twice");
      }
      hostByTask[taskIndex] =
          problem.platform().host(new Host(entry.siteId(), entry.hosts().get(0)));
    } catch (BadInputException e) {
      throw new InvalidScheduleException(label + ": " + e.getMessage());
    }
  }
}
