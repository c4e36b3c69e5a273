package io.github.spanwright.benchmarks.table;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes a section in {@link TableFormat#LATEX}. */
final class LatexTable {
  private static final Pattern MARKUP = Pattern.compile("[\\\\{}$&#%_^~<>|\"`\\[\\]*]|-(?=-)");

  /** A column with a longer cell is typeset as a paragraph, so that it fits the page. */
  private static final int MAX_UNWRAPPED_LENGTH = 44;

  /** The approximate page width in characters; a wider table is scaled down. */
  private static final int PAGE_WIDTH_CHARACTERS = 70;

  private LatexTable() {}

  static String escapeText(String text) {
    return MARKUP
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(escapeCharacter(match.group())));
  }

  private static String escapeCharacter(String character) {
    return switch (character) {
      case "\\" -> "\\textbackslash{}";
      case "^" -> "\\textasciicircum{}";
      case "~" -> "\\textasciitilde{}";
      case "<" -> "\\textless{}";
      case ">" -> "\\textgreater{}";
      case "|" -> "\\textbar{}";
      case "`" -> "\\textasciigrave{}";
      case "\"" -> "\\texttt{\\char34}";
      // Without braces, these would be parsed as arguments of the preceding line break, or form a
      // dash ligature.
      case "[", "]", "*", "-" -> "{" + character + "}";
      default -> "\\" + character;
    };
  }

  static String renderSection(TableSection section) {
    StringBuilder out = new StringBuilder("% needs \\usepackage{booktabs,graphicx}\n");
    out.append("\\begin{table}\n\\centering\\small\n");
    if (!section.caption().isEmpty()) {
      out.append("\\caption{")
          .append(String.join("; ", section.caption()))
          .append("}\\smallskip\n");
    }
    int tableWidth =
        IntStream.range(0, section.leftAligned().size())
            .map(
                columnIndex ->
                    Math.min(section.getColumnWidth(columnIndex), MAX_UNWRAPPED_LENGTH) + 2)
            .sum();
    String tabular = renderTabular(section);
    out.append(
        tableWidth > PAGE_WIDTH_CHARACTERS
            ? "\\resizebox{\\linewidth}{!}{%\n" + tabular + "}"
            : tabular);
    return out.append("\n\\end{table}\n").toString();
  }

  private static String renderTabular(TableSection section) {
    StringBuilder out = new StringBuilder("\\begin{tabular}{");
    for (int columnIndex = 0; columnIndex < section.leftAligned().size(); columnIndex++) {
      String textColumnSpec =
          section.getColumnWidth(columnIndex) > MAX_UNWRAPPED_LENGTH ? "p{0.55\\linewidth}" : "l";
      out.append(section.leftAligned().get(columnIndex) ? textColumnSpec : "r");
    }
    out.append("}\n\\toprule\n");
    List<List<String>> lines = section.getPaddedLines();
    for (int lineIndex = 0; lineIndex < lines.size(); lineIndex++) {
      out.append(String.join(" & ", lines.get(lineIndex))).append(" \\\\\n");
      out.append(lineIndex == 0 && section.hasHeader() ? "\\midrule\n" : "");
    }
    return out.append("\\bottomrule\n\\end{tabular}").toString();
  }
}
