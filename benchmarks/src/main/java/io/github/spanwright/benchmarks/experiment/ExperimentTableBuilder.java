package io.github.spanwright.benchmarks.experiment;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.benchmarks.table.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** Builds the table of an experiment, with a label and numeric values in each row. */
final class ExperimentTableBuilder {
  private record Row(String label, List<Double> values) {}

  private final List<TableColumn<Row>> columns = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  private final String caption;

  ExperimentTableBuilder(String caption, String labelKey) {
    this.caption = caption;
    columns.add(TableColumn.ofText(labelKey, Row::label));
  }

  ExperimentTableBuilder addColumn(String key, String heading, ColumnUnit unit) {
    int valueIndex = columns.size() - 1;
    columns.add(new TableColumn<>(key, heading, unit, row -> row.values().get(valueIndex)));
    return this;
  }

  void addRow(String label, DoubleStream values) {
    rows.add(new Row(label, values.boxed().toList()));
  }

  Table<?> build() {
    return Table.of(columns, rows).withCaption(row -> List.of(caption));
  }
}
