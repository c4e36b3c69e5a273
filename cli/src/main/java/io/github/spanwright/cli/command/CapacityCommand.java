package io.github.spanwright.cli.command;

import io.github.spanwright.benchmarks.capacity.CapacityTable;
import io.github.spanwright.benchmarks.report.CapacityReport;
import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.benchmarks.table.TableFormat;
import io.github.spanwright.cli.option.FormatOptions;
import io.github.spanwright.cli.option.ReportOption;
import io.github.spanwright.cli.option.SourceOptions;
import io.github.spanwright.cli.terminal.ExceptionHandler;
import io.github.spanwright.cli.terminal.Terminal;
import io.github.spanwright.core.capacity.CapacityModel;
import io.github.spanwright.core.capacity.Requirement;
import io.github.spanwright.core.capacity.Thresholds;
import io.github.spanwright.core.internal.text.ByteUnits;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.LoadPurpose;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code spanwright capacity} subcommand. */
@Command(description = "Show the bandwidth that keeps N CPUs busy, under each data plan.")
public final class CapacityCommand implements Subcommand {
  @Parameters(paramLabel = "SOURCE", description = SourceOptions.SOURCE_DESCRIPTION)
  private String source;

  @Option(
      names = "--cpus",
      paramLabel = "N",
      description = "The CPUs to keep busy (default: the platform's hosts).")
  private @Nullable Integer cpuCount;

  @Option(
      names = "--sites",
      paramLabel = "N",
      description = "The number of sites (default: the platform's sites with hosts).")
  private @Nullable Integer siteCount;

  @Option(
      names = "--bandwidth",
      paramLabel = "RATE",
      description =
          "Also show how many CPUs this supports: bytes per second, or as 5MB/s or 1Gbit/s.")
  private @Nullable String bandwidth;

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      split = ",",
      description = "Run only tasks of these types on the grid, and all others at home.")
  private List<String> types = new ArrayList<>();

  @Option(
      names = "--spread",
      paramLabel = "N",
      description =
          "Larger families use all sites in threshold and tiered (default: ${DEFAULT-VALUE}).")
  private int spreadThreshold = Thresholds.PAPER.spread();

  @Option(
      names = "--home",
      paramLabel = "N",
      description = "Smaller families run at home in tiered (default: ${DEFAULT-VALUE}).")
  private int homeThreshold = Thresholds.PAPER.home();

  @Mixin private SourceOptions sourceOptions;
  @Mixin private FormatOptions formatOptions;
  @Mixin private ReportOption reportOption;

  @Override
  public int run(Terminal terminal) {
    TableFormat format = formatOptions.getFormat();
    Thresholds thresholds = new Thresholds(spreadThreshold, homeThreshold);
    OptionalDouble bytesPerSecond =
        bandwidth == null
            ? OptionalDouble.empty()
            : OptionalDouble.of(ByteUnits.parseBandwidth(bandwidth));
    boolean reportRequested =
        reportOption.validateReportRequest(sourceOptions.getInputPaths(source));
    // With both --cpus and --sites the platform is irrelevant, so task core counts are not checked
    // against it.
    LoadPurpose purpose =
        cpuCount == null || siteCount == null ? LoadPurpose.SCHEDULE : LoadPurpose.CONVERT;
    Problem problem = sourceOptions.loadSource(source, purpose, terminal).problem();
    CapacityTable table =
        new CapacityTable(
            problem.name(),
            Objects.requireNonNullElse(cpuCount, problem.platform().getHostCount()),
            Objects.requireNonNullElse(
                siteCount, problem.platform().getComputeSiteIndexes().length),
            bytesPerSecond);
    CapacityModel model =
        types.isEmpty() ? CapacityModel.of(problem) : CapacityModel.ofTypes(problem, types);
    List<Requirement> requirements = model.requirements(table.siteCount(), thresholds);
    double criticalPathSeconds = requirements.get(0).criticalPathSeconds();
    if (criticalPathSeconds > requirements.get(0).cpuSeconds() / table.cpuCount()) {
      terminal.printWarning(
          "the longest chain of tasks takes "
              + ColumnUnit.SECONDS.format(criticalPathSeconds)
              + ", which is too long to keep this many CPUs busy");
    }
    terminal.printResult(format.render(table.createTable(requirements)));
    if (reportRequested) {
      reportOption.writeReport(
          new CapacityReport(table, requirements), List.of(sourceOptions.getSeed()), terminal);
    }
    return ExceptionHandler.EXIT_SUCCESS;
  }
}
