package io.github.spanwright.benchmarks.table;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a section in {@link TableFormat#MARKDOWN}. */
final class MarkdownTable {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~$]");

  private MarkdownTable() {}

  static String escapeText(String text) {
    return MARKUP.matcher(text).replaceAll("\\\\$0");
  }

  static String renderSection(TableSection section) {
    StringBuilder out = new StringBuilder();
    if (!section.caption().isEmpty()) {
      // The asterisks also prevent a name that starts with "#" or "1." from being parsed as a
      // heading or a list.
      out.append('*').append(String.join("; ", section.caption()).strip()).append("*\n\n");
    }
    List<List<String>> lines = new ArrayList<>(section.getPaddedLines());
    if (!section.hasHeader()) {
      lines.add(
          0, List.of(" ".repeat(section.getColumnWidth(0)), " ".repeat(section.getColumnWidth(1))));
    }
    List<String> delimiterRow = new ArrayList<>();
    for (int columnIndex = 0; columnIndex < section.leftAligned().size(); columnIndex++) {
      String dashes = "-".repeat(Math.max(1, section.getColumnWidth(columnIndex) - 1));
      delimiterRow.add(section.leftAligned().get(columnIndex) ? ":" + dashes : dashes + ":");
    }
    lines.add(1, delimiterRow);
    lines.forEach(cells -> out.append("| ").append(String.join(" | ", cells)).append(" |\n"));
    return out.toString();
  }
}
