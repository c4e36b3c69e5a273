package io.github.spanwright.cli.option;

import io.github.spanwright.benchmarks.report.HtmlReport;
import io.github.spanwright.benchmarks.report.Origin;
import io.github.spanwright.cli.terminal.Terminal;
import io.github.spanwright.core.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The option {@code --report}. */
public final class ReportOption {
  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Also write tables and figures to this page, which needs no network.")
  private @Nullable Path reportFile;

  @Spec private CommandSpec spec;

  /**
   * Returns whether a report is requested. Throws if its path is invalid or equals one of {@code
   * inputs} or {@code outputs}, so call it before any long computation.
   */
  public boolean validateReportRequest(List<String> inputs, @Nullable Path... outputs) {
    if (reportFile == null) {
      return false;
    }
    Path reportPath =
        OutputOption.validateOutputFile(reportFile, inputs).toAbsolutePath().normalize();
    for (Path output : outputs) {
      if (output != null && output.toAbsolutePath().normalize().equals(reportPath)) {
        throw new BadInputException(
            "the report '" + reportFile + "' is also another output; rename one");
      }
    }
    return true;
  }

  public void writeReport(HtmlReport report, List<Long> seeds, Terminal terminal) {
    terminal.beginStep("writing " + reportFile);
    List<String> command = new ArrayList<>(List.of("spanwright"));
    command.addAll(spec.root().commandLine().getParseResult().originalArgs());
    report.write(Objects.requireNonNull(reportFile), new Origin(command, seeds));
  }
}
