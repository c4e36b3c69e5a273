package io.github.spanwright.benchmarks.calibration;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.benchmarks.table.TableColumn;
import io.github.spanwright.core.calibration.Calibration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A table with one row for each fitted task type, site and link. External scripts depend on the
 * column keys.
 */
public final class CalibrationTable {
  private record Row(String kind, String name, int sampleCount, Map<String, Double> values) {}

  private static final Map<String, String> CAPTIONS =
      Map.of("type", "Types of task, at speed 1", "site", "Sites", "link", "Links");

  private static final List<TableColumn<Row>> COLUMNS =
      List.of(
          TableColumn.ofData("kind", Row::kind),
          TableColumn.ofText("name", Row::name),
          new TableColumn<>("samples", "samples", ColumnUnit.COUNT, Row::sampleCount),
          createValueColumn("work", "work", ColumnUnit.SECONDS),
          createValueColumn("speed", "speed", ColumnUnit.NUMBER),
          createValueColumn("bandwidth", "bytes per second", ColumnUnit.BYTES),
          createValueColumn("perFile", "per file", ColumnUnit.SECONDS),
          createValueColumn("error", "error", ColumnUnit.PERCENT));

  private CalibrationTable() {}

  public static Table<?> of(Calibration calibration) {
    List<Row> rows = new ArrayList<>();
    calibration
        .getTypeFits()
        .forEach(
            type ->
                rows.add(
                    new Row(
                        "type",
                        type.type(),
                        type.runs(),
                        Map.of(
                            "work",
                            type.work(),
                            "error",
                            getErrorIfOverdetermined(type.error(), type.runs(), 1)))));
    calibration
        .sites()
        .forEach(
            site ->
                rows.add(new Row("site", site.site(), site.runs(), Map.of("speed", site.speed()))));
    calibration
        .links()
        .forEach(
            (link, linkFit) ->
                rows.add(
                    new Row(
                        "link",
                        link.from() + " - " + link.to(),
                        linkFit.transfers(),
                        Map.of(
                            "bandwidth", linkFit.bandwidth(),
                            "perFile", linkFit.separable() ? linkFit.perFile() : Double.NaN,
                            "error",
                                getErrorIfOverdetermined(
                                    linkFit.error(),
                                    linkFit.transfers(),
                                    linkFit.separable() ? 2 : 1)))));
    return Table.of(COLUMNS, rows)
        .withCaption(row -> List.of(CAPTIONS.getOrDefault(row.kind(), "")));
  }

  /**
   * Returns the error, or NaN if {@code sampleCount <= parameterCount}, where the fit is trivially
   * exact.
   */
  private static double getErrorIfOverdetermined(
      double error, int sampleCount, int parameterCount) {
    return sampleCount > parameterCount ? error : Double.NaN;
  }

  private static TableColumn<Row> createValueColumn(String key, String heading, ColumnUnit unit) {
    return new TableColumn<>(key, heading, unit, row -> row.values().get(key));
  }
}
