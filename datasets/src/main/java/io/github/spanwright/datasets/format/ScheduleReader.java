package io.github.spanwright.datasets.format;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Host;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Route;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.InvalidScheduleException;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.ScheduleBuilder;
import io.github.spanwright.datasets.text.InputFile;
import io.github.spanwright.datasets.text.JsonInput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams the JSON of a schedule file into a builder. */
final class ScheduleReader {
  private static final List<String> KEYS =
      List.of("format", "heuristic", "makespan", "tasks", "transfers");
  private static final List<String> TASK_KEYS = List.of("id", "site", "hosts", "start", "end");
  private static final List<String> TRANSFER_KEYS = List.of("files", "route", "hops");
  private static final BigDecimal HALF_MICROSECOND = new BigDecimal("0.0000005");
  private static final BigDecimal MAX_SECONDS = BigDecimal.valueOf(Micros.MAX, 6);

  private final Workflow workflow;
  private final Platform platform;
  private final ScheduleBuilder schedule;
  private String heuristic = "unknown";
  private long makespanMicros;

  /** The first mismatch with the problem. It is reported only if the file is well-formed. */
  private @Nullable String firstMismatch;

  private record Hop(long startMicros, long endMicros) {}

  private ScheduleReader(Problem problem) {
    workflow = problem.workflow();
    platform = problem.platform();
    schedule = new ScheduleBuilder(problem);
  }

  static Schedule read(InputFile file, Problem problem) throws IOException {
    ScheduleReader reader = JsonInput.read(file, new ScheduleReader(problem)::readDocument);
    if (reader.firstMismatch != null) {
      throw new InvalidScheduleException(reader.firstMismatch);
    }
    return reader.schedule.build(reader.heuristic, reader.makespanMicros);
  }

  private ScheduleReader readDocument(JsonInput json) throws IOException {
    JsonInput.Members members = json.readMembers("schedule", KEYS);
    while (members.next()) {
      switch (members.getKey()) {
        case "format" -> json.requireFormat(ScheduleFile.FORMAT);
        case "heuristic" -> heuristic = json.readString();
        case "makespan" -> makespanMicros = readMicros(json);
        case "tasks" -> {
          for (json.enterArray(); json.nextElement(); ) {
            applyUnlessMismatched(readTask(json));
          }
        }
        case "transfers" -> {
          for (json.enterArray(); json.nextElement(); ) {
            applyUnlessMismatched(readTransfer(json));
          }
        }
        default -> throw members.createUnhandledKeyError();
      }
    }
    members.requireKeys("format", "makespan", "tasks");
    return this;
  }

  private void applyUnlessMismatched(Runnable update) {
    try {
      if (firstMismatch == null) {
        update.run();
      }
    } catch (BadInputException | InvalidScheduleException e) {
      firstMismatch = e.getMessage();
    }
  }

  private Runnable readTask(JsonInput json) throws IOException {
    String id = "";
    String siteId = "";
    List<Integer> hostNumbers = List.of();
    long startMicros = 0;
    long endMicros = 0;
    JsonInput.Members members = json.readMembers("task", TASK_KEYS);
    while (members.next()) {
      switch (members.getKey()) {
        case "id" -> id = json.readString();
        case "site" -> siteId = json.readString();
        case "hosts" -> hostNumbers = json.readList(JsonInput::readInt);
        case "start" -> startMicros = readMicros(json);
        case "end" -> endMicros = readMicros(json);
        default -> throw members.createUnhandledKeyError();
      }
    }
    members.requireKeys("id", "site", "hosts", "start", "end");
    return createTaskUpdate(id, siteId, hostNumbers, startMicros, endMicros);
  }

  private Runnable createTaskUpdate(
      String id, String siteId, List<Integer> hostNumbers, long startMicros, long endMicros) {
    return () -> {
      Task task = workflow.task(id);
      int[] hosts = new int[hostNumbers.size()];
      try {
        Arrays.setAll(hosts, i -> platform.host(new Host(siteId, hostNumbers.get(i))));
      } catch (BadInputException e) {
        throw new BadInputException(task + ": " + e.getMessage(), e);
      }
      schedule.addTask(task.index(), startMicros, endMicros, hosts);
    };
  }

  private Runnable readTransfer(JsonInput json) throws IOException {
    List<String> fileIds = List.of();
    List<String> nodeIds = List.of();
    List<Hop> hops = List.of();
    JsonInput.Members members = json.readMembers("transfer", TRANSFER_KEYS);
    while (members.next()) {
      switch (members.getKey()) {
        case "files" -> fileIds = json.readList(JsonInput::readString);
        case "route" -> nodeIds = json.readList(JsonInput::readString);
        case "hops" -> hops = json.readList(ScheduleReader::readHop);
        default -> throw members.createUnhandledKeyError();
      }
    }
    members.requireKeys("files", "route", "hops");
    return createTransferUpdate(fileIds, nodeIds, hops);
  }

  private Runnable createTransferUpdate(
      List<String> fileIds, List<String> nodeIds, List<Hop> hops) {
    return () -> {
      schedule.beginTransfer(resolveRoute(nodeIds));
      fileIds.forEach(id -> schedule.addFile(workflow.file(id).index()));
      hops.forEach(hop -> schedule.addHop(hop.startMicros(), hop.endMicros()));
    };
  }

  private Route resolveRoute(List<String> nodeIds) {
    Route route =
        nodeIds.size() < 2
            ? null
            : platform.findRoute(
                platform.site(nodeIds.get(0)), platform.site(nodeIds.get(nodeIds.size() - 1)));
    if (route == null) {
      throw new InvalidScheduleException("the platform has no route " + nodeIds);
    }
    List<String> platformNodeIds =
        Adjacency.createLazyList(
            route.getHopCount() + 1,
            nodePosition -> platform.getNetwork().getNodeId(route.getNodeIndex(nodePosition)));
    if (!nodeIds.equals(platformNodeIds)) {
      throw new InvalidScheduleException(
          nodeIds + " is not the platform's route, which is " + platformNodeIds);
    }
    return route;
  }

  private static Hop readHop(JsonInput json) throws IOException {
    List<Long> times = json.readList(ScheduleReader::readMicros);
    if (times.size() != 2) {
      throw new BadInputException("a hop is [start, end], but this has " + times.size() + " times");
    }
    return new Hop(times.get(0), times.get(1));
  }

  /**
   * Reads a time in seconds as microseconds, using {@code BigDecimal} because a double loses
   * precision. Negative times are left to the validator.
   */
  private static long readMicros(JsonInput json) throws IOException {
    BigDecimal seconds = json.readDecimal();
    // Compare first, to avoid rounding a number with a very large exponent.
    if (seconds.abs().compareTo(MAX_SECONDS) > 0) {
      throw json.createUnexpectedValueException("a time of at most 9,000 years");
    }
    return seconds.abs().compareTo(HALF_MICROSECOND) < 0
        ? 0
        : seconds.movePointRight(6).setScale(0, RoundingMode.HALF_UP).longValueExact();
  }
}
