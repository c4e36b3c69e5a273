package io.github.spanwright.benchmarks.capacity;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.benchmarks.table.TableColumn;
import io.github.spanwright.core.capacity.Requirement;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A table of the resource requirements of each data plan on one grid. External scripts depend on
 * the column keys.
 *
 * @param bandwidth in bytes per second; if present, the table also reports the CPU count that it
 *     sustains
 */
public record CapacityTable(String dataset, int cpuCount, int siteCount, OptionalDouble bandwidth) {
  private static final double SECONDS_PER_HOUR = 3_600;

  public Table<Requirement> createTable(List<Requirement> requirements) {
    boolean usesHomeSite =
        requirements.stream().anyMatch(requirement -> requirement.homeCpuSeconds() > 0);
    List<TableColumn<Requirement>> columns =
        new ArrayList<>(
            List.of(
                TableColumn.ofData("dataset", requirement -> dataset),
                TableColumn.ofText("plan", requirement -> requirement.plan().getLabel()),
                TableColumn.ofData("cpus", requirement -> cpuCount),
                TableColumn.ofData("sites", requirement -> siteCount),
                new TableColumn<>(
                    "cpuHours",
                    "CPU-hours",
                    ColumnUnit.NUMBER,
                    requirement -> requirement.cpuSeconds() / SECONDS_PER_HOUR),
                new TableColumn<>(
                    "homeCpuHours",
                    usesHomeSite ? "home site" : null,
                    ColumnUnit.NUMBER,
                    requirement -> requirement.homeCpuSeconds() / SECONDS_PER_HOUR),
                TableColumn.ofData(
                    "hours", requirement -> requirement.seconds(cpuCount) / SECONDS_PER_HOUR),
                new TableColumn<>(
                    null, "time", ColumnUnit.SECONDS, requirement -> requirement.seconds(cpuCount)),
                TableColumn.ofData("jobs", Requirement::jobs),
                new TableColumn<>(
                    "jobsPerSecond",
                    "jobs/s",
                    ColumnUnit.NUMBER,
                    requirement -> requirement.jobsPerSecond(cpuCount)),
                new TableColumn<>("bytesSent", "sent", ColumnUnit.BYTES, Requirement::bytesSent),
                TableColumn.ofData("bytesReturned", Requirement::bytesReturned),
                TableColumn.ofData(
                    "bytesPerSecond", requirement -> requirement.bytesPerSecond(cpuCount)),
                new TableColumn<>(
                    null,
                    "bandwidth",
                    ColumnUnit.BYTES,
                    requirement -> formatRate(requirement.bytesPerSecond(cpuCount))),
                TableColumn.ofData(
                    "bytesPerSecondPerSite",
                    requirement -> requirement.bytesPerSecondPerSite(cpuCount)),
                new TableColumn<>(
                    null,
                    "one more site",
                    ColumnUnit.BYTES,
                    requirement -> formatRate(requirement.bytesPerSecondPerSite(cpuCount)))));
    bandwidth.ifPresent(bytesPerSecond -> columns.addAll(createBandwidthColumns(bytesPerSecond)));
    return Table.of(columns, requirements).withCaption(requirement -> List.of(formatCaption()));
  }

  private List<TableColumn<Requirement>> createBandwidthColumns(double bytesPerSecond) {
    return List.of(
        new TableColumn<>(
            "cpusFed",
            "CPUs sustained",
            ColumnUnit.COUNT,
            requirement -> requirement.cpusFed(bytesPerSecond)),
        TableColumn.ofData(
            "hoursAtBandwidth",
            requirement -> requirement.seconds(cpuCount, bytesPerSecond) / SECONDS_PER_HOUR),
        new TableColumn<>(
            null,
            "limited time",
            ColumnUnit.SECONDS,
            requirement -> requirement.seconds(cpuCount, bytesPerSecond)));
  }

  private static String formatRate(double bytesPerSecond) {
    return Double.isFinite(bytesPerSecond) ? ColumnUnit.BYTES.format(bytesPerSecond) + "/s" : "-";
  }

  private String formatCaption() {
    return "%s: to keep %s CPU%s busy at %s site%s%s"
        .formatted(
            dataset,
            ColumnUnit.COUNT.format(cpuCount),
            cpuCount == 1 ? "" : "s",
            ColumnUnit.COUNT.format(siteCount),
            siteCount == 1 ? "" : "s",
            bandwidth.isPresent()
                ? ", and what " + formatRate(bandwidth.getAsDouble()) + " can sustain"
                : "");
  }
}
