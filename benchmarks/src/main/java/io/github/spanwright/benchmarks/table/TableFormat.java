package io.github.spanwright.benchmarks.table;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The output formats of a table. Each escapes user text, so that it is not interpreted as markup.
 */
public enum TableFormat {
  /** Aligned columns with rounded values in human-readable units. */
  TEXT,
  /** One object per row, with raw numbers, and null for a missing or infinite value. */
  JSON,
  /**
   * A header of keys, then raw values. Text that a spreadsheet would evaluate as a formula is
   * prefixed with a quote.
   */
  CSV,
  /** The cells of {@link #TEXT} as pipe tables. */
  MARKDOWN,
  /** The cells of {@link #TEXT} as floats with the rules of {@code booktabs}. */
  LATEX,
  /** The cells of {@link #TEXT} as {@code table} elements. */
  HTML;

  /**
   * {@return whether the format writes the columns with keys, as raw values, rather than the
   * columns with headings}
   */
  public boolean isMachineReadable() {
    return this == JSON || this == CSV;
  }

  /**
   * {@return the rendered table} Each line ends with a line feed.
   *
   * @param table the table to render
   */
  public String render(Table<?> table) {
    StringWriter out = new StringWriter();
    try {
      switch (this) {
        case JSON -> JsonTable.writeTable(table, out);
        case CSV -> CsvTable.writeTable(table, out);
        case TEXT -> out.write(renderSections(table, text -> text, TextTable::renderSection));
        case MARKDOWN ->
            out.write(
                renderSections(table, MarkdownTable::escapeText, MarkdownTable::renderSection));
        case LATEX ->
            out.write(renderSections(table, LatexTable::escapeText, LatexTable::renderSection));
        case HTML ->
            out.write(renderSections(table, HtmlTable::escapeText, HtmlTable::renderSection));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  private static String renderSections(
      Table<?> table,
      UnaryOperator<String> escape,
      Function<TableSection, String> sectionRenderer) {
    return TableSection.splitIntoSections(table, escape).stream()
        .map(sectionRenderer)
        .collect(Collectors.joining("\n"));
  }
}
