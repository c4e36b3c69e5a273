package io.github.spanwright.benchmarks.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes {@link TableFormat#JSON}. */
final class JsonTable {
  private JsonTable() {}

  static <R> void writeTable(Table<R> table, Writer out) throws IOException {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER);
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter(separators)
              .withArrayIndenter(indenter)
              .withObjectIndenter(indenter));
      if (table.single()) {
        writeRow(table.getKeyedColumns(), table.rows().get(0), json);
      } else {
        json.writeStartArray();
        for (R row : table.rows()) {
          writeRow(table.getKeyedColumns(), row, json);
        }
        json.writeEndArray();
      }
      json.writeRaw('\n');
    }
  }

  private static <R> void writeRow(List<TableColumn<R>> columns, R row, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    for (TableColumn<R> column : columns) {
      json.writeFieldName(column.key());
      Object value = column.value().apply(row);
      if (value == null) {
        json.writeNull();
      } else if (value instanceof Number number) {
        json.writeRawValue(PlainDecimalFormat.of(number).orElse("null"));
      } else if (value instanceof Boolean booleanValue) {
        json.writeBoolean(booleanValue);
      } else {
        json.writeString(value.toString());
      }
    }
    json.writeEndObject();
  }
}
