package io.github.spanwright.benchmarks;

import io.github.spanwright.core.schedule.Schedule;
import java.util.List;
import java.util.stream.Stream;

/** Formats all decisions of a schedule as lines, so that schedules can be compared. */
public final class PlacementFormatter {
  private PlacementFormatter() {}

  /**
   * Returns the makespan, the placements in input order, and the transfers in reservation order.
   */
  public static List<String> formatPlacements(Schedule schedule) {
    return Stream.of(List.of(schedule.makespan()), schedule.placements(), schedule.transfers())
        .flatMap(List::stream)
        .map(Object::toString)
        .toList();
  }
}
