package io.github.spanwright.cli.option;

import io.github.spanwright.benchmarks.table.TableFormat;
import io.github.spanwright.core.BadInputException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options {@code --json}, {@code --csv}, {@code --markdown} and {@code --latex}. */
public final class FormatOptions {
  @Option(names = "--json", description = "Print JSON, with raw seconds and bytes.")
  private boolean json;

  @Option(names = "--csv", description = "Print CSV, with raw seconds and bytes.")
  private boolean csv;

  @Option(names = "--markdown", description = "Print tables in Markdown.")
  private boolean markdown;

  @Option(names = "--latex", description = "Print tables in LaTeX, for booktabs and graphicx.")
  private boolean latex;

  /**
   * Returns the selected format. Throws if several are specified, so call it before any long
   * computation.
   */
  public TableFormat getFormat() {
    Map<TableFormat, Boolean> flagsByFormat = new EnumMap<>(TableFormat.class);
    flagsByFormat.put(TableFormat.JSON, json);
    flagsByFormat.put(TableFormat.CSV, csv);
    flagsByFormat.put(TableFormat.MARKDOWN, markdown);
    flagsByFormat.put(TableFormat.LATEX, latex);
    flagsByFormat.values().removeIf(isSet -> !isSet);
    List<TableFormat> formats = List.copyOf(flagsByFormat.keySet());
    if (formats.size() > 1) {
      String message = "give --%s or --%s, not both".formatted(formats.get(0), formats.get(1));
      throw new BadInputException(message.toLowerCase(Locale.ROOT));
    }
    return formats.isEmpty() ? TableFormat.TEXT : formats.get(0);
  }
}
