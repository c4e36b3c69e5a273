package io.github.spanwright.benchmarks.report;

import io.github.spanwright.datasets.format.OutputFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A self-contained HTML file with tables and figures that requires no network access. */
public abstract class HtmlReport {
  private static final List<String> SCRIPT_NAMES =
      List.of("theme.js", "shapes.js", "draw.js", "save.js");
  private static final List<String> LICENSE_FILES =
      List.of("NOTICE", "LICENSE", "licenses/LICENSE-d3");
  private static final int MAX_TITLE_NAME_COUNT = 3;

  HtmlReport() {}

  abstract String getTitle();

  abstract HtmlFragment createBody();

  /**
   * Writes the report atomically.
   *
   * @param file the path of the HTML file
   * @param origin the command line and seeds to record in the report
   * @throws io.github.spanwright.core.BadInputException if {@code file} cannot be written
   */
  public final void write(Path file, Origin origin) {
    List<String> scripts =
        new ArrayList<>(List.of(ReportAssets.readEchartsFile("dist/echarts.min.js")));
    SCRIPT_NAMES.forEach(script -> scripts.add(ReportAssets.readText(script)));
    Map<String, Object> templateContext =
        Map.of(
            "title", getTitle(),
            "style", ReportAssets.readText("page.css"),
            "body",
                createBody()
                    .addHeading("How this report was made")
                    .addTable("origin", origin.toTable()),
            "echartsVersion", ReportAssets.ECHARTS_VERSION,
            "licence",
                LICENSE_FILES.stream()
                    .map(ReportAssets::readEchartsFile)
                    .collect(Collectors.joining("\n")),
            "scripts", scripts);
    String html = ReportAssets.loadTemplate("page.html").execute(templateContext);
    OutputFile.write(file, out -> out.write(html));
  }

  /**
   * Returns the distinct problem names for a title, or their count if it exceeds {@link
   * #MAX_TITLE_NAME_COUNT}.
   */
  static String formatProblemNames(Stream<String> problemNames) {
    List<String> distinctNames = problemNames.distinct().toList();
    return distinctNames.size() > MAX_TITLE_NAME_COUNT
        ? distinctNames.size() + " problems"
        : String.join(", ", distinctNames);
  }
}
