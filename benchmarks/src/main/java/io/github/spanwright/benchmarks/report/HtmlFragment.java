package io.github.spanwright.benchmarks.report;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Template;
import io.github.spanwright.benchmarks.report.figure.Figure;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.benchmarks.table.TableFormat;
import java.util.List;
import java.util.Map;

/** Builder for a fragment of an HTML body. All text arguments are escaped. */
final class HtmlFragment {
  private static final Template FIGURE_TEMPLATE = ReportAssets.loadTemplate("figure.html");
  private static final Template TABLE_TEMPLATE = ReportAssets.loadTemplate("table.html");
  private static final Template SELECTOR_TEMPLATE = ReportAssets.loadTemplate("choice.html");

  /** A table with more rows is rendered in a scrollable container. */
  private static final int MAX_VISIBLE_ROW_COUNT = 40;

  private record DownloadFormat(String label, String extension, TableFormat format) {}

  private static final List<DownloadFormat> DOWNLOAD_FORMATS =
      List.of(
          new DownloadFormat("Markdown", "md", TableFormat.MARKDOWN),
          new DownloadFormat("CSV", "csv", TableFormat.CSV),
          new DownloadFormat("LaTeX", "tex", TableFormat.LATEX));

  private final StringBuilder html = new StringBuilder();

  HtmlFragment addHeading(String text) {
    return addElement("h2", text);
  }

  HtmlFragment addParagraph(String text) {
    return addElement("p", text);
  }

  private HtmlFragment addElement(String tag, String text) {
    html.append("<%s>%s</%s>\n".formatted(tag, Escapers.HTML.escape(text), tag));
    return this;
  }

  /** Appends a table; {@code name} determines the file name of its downloads. */
  HtmlFragment addTable(String name, Table<?> table) {
    List<Map<String, String>> formats =
        DOWNLOAD_FORMATS.stream()
            .map(
                download ->
                    Map.of(
                        "label", download.label(),
                        "extension", download.extension(),
                        "text", download.format().render(table)))
            .toList();
    String tableHtml = TableFormat.HTML.render(table);
    int rowCount = table.rows().size();
    html.append(
        TABLE_TEMPLATE.execute(
            Map.of(
                "name",
                toFileName(name),
                "table",
                tableHtml,
                "formats",
                formats,
                "long",
                rowCount > MAX_VISIBLE_ROW_COUNT)));
    return this;
  }

  /** Appends a figure; {@code name} determines the file name of its downloads. */
  HtmlFragment addFigure(String name, Figure figure) {
    html.append(
        FIGURE_TEMPLATE.execute(
            Map.of(
                "name", toFileName(name),
                "caption", figure.caption(),
                "width", Figure.WIDTH,
                "height", figure.height(),
                "option", figure.option())));
    return this;
  }

  /** Appends a menu that displays one of {@code panels} at a time, initially the first. */
  HtmlFragment addPanelSelector(String label, List<Map.Entry<String, HtmlFragment>> panels) {
    if (panels.size() == 1) {
      return addFragment(panels.get(0).getValue());
    }
    List<Map<String, Object>> entries =
        panels.stream()
            .map(panel -> Map.<String, Object>of("key", panel.getKey(), "value", panel.getValue()))
            .toList();
    html.append(SELECTOR_TEMPLATE.execute(Map.of("label", label, "panels", entries)));
    return this;
  }

  HtmlFragment addFragment(HtmlFragment fragment) {
    html.append(fragment.html);
    return this;
  }

  int getLength() {
    return html.length();
  }

  /** Converts {@code name} to a file name that needs no escaping in LaTeX or a shell. */
  private static String toFileName(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}]+", "-").replaceAll("^-|-$", "");
  }

  @Override
  public String toString() {
    return html.toString();
  }
}
