package io.github.spanwright.benchmarks.table;

import java.util.List;

/** Writes a section in {@link TableFormat#HTML}. */
final class HtmlTable {
  private HtmlTable() {}

  static String escapeText(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  static String renderSection(TableSection section) {
    StringBuilder out = new StringBuilder("<table>\n");
    if (!section.caption().isEmpty()) {
      out.append("<caption>").append(String.join("; ", section.caption())).append("</caption>\n");
    }
    for (int lineIndex = 0; lineIndex < section.lines().size(); lineIndex++) {
      List<String> cells = section.lines().get(lineIndex);
      out.append("<tr>");
      for (int columnIndex = 0; columnIndex < cells.size(); columnIndex++) {
        String tag = (section.hasHeader() ? lineIndex : columnIndex) == 0 ? "th" : "td";
        String classAttribute = section.leftAligned().get(columnIndex) ? "" : " class=\"number\"";
        out.append("<%s%s>%s</%s>".formatted(tag, classAttribute, cells.get(columnIndex), tag));
      }
      out.append("</tr>\n");
    }
    return out.append("</table>\n").toString();
  }
}
