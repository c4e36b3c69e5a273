package io.github.spanwright.benchmarks.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.github.spanwright.datasets.text.CsvFormulaEscaper;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes {@link TableFormat#CSV}. */
final class CsvTable {
  private CsvTable() {}

  static <R> void writeTable(Table<R> table, Writer out) throws IOException {
    List<TableColumn<R>> columns = table.getKeyedColumns();
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
      csv.writeRecord(columns.stream().map(TableColumn::key).toList());
      for (R row : table.rows()) {
        csv.writeRecord(
            columns.stream().map(column -> formatCell(column.value().apply(row))).toList());
      }
    }
  }

  private static String formatCell(@Nullable Object value) {
    if (value instanceof Number number) {
      return PlainDecimalFormat.of(number).orElse("");
    }
    return value == null ? "" : CsvFormulaEscaper.escapeFormula(value.toString());
  }
}
