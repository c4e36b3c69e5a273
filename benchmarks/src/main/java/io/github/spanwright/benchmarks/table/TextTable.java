package io.github.spanwright.benchmarks.table;

import java.util.List;

/** Writes a section in {@link TableFormat#TEXT}. */
final class TextTable {
  private static final String COLUMN_SEPARATOR = "  ";

  private TextTable() {}

  static String renderSection(TableSection section) {
    StringBuilder out = new StringBuilder();
    section.caption().forEach(line -> out.append(line).append('\n'));
    out.append(section.caption().isEmpty() ? "" : "\n");
    for (List<String> cells : section.getPaddedLines()) {
      out.append(String.join(COLUMN_SEPARATOR, cells).stripTrailing()).append('\n');
    }
    return out.toString();
  }
}
