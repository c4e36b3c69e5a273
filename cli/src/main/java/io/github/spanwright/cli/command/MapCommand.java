package io.github.spanwright.cli.command;

import io.github.spanwright.benchmarks.compare.Result;
import io.github.spanwright.benchmarks.compare.TimeLimit;
import io.github.spanwright.benchmarks.report.MappingReport;
import io.github.spanwright.benchmarks.streaming.FrameRateSummary;
import io.github.spanwright.benchmarks.streaming.MapperComparison;
import io.github.spanwright.benchmarks.streaming.MappingResult;
import io.github.spanwright.benchmarks.streaming.MappingTable;
import io.github.spanwright.benchmarks.table.TableFormat;
import io.github.spanwright.cli.option.FormatOptions;
import io.github.spanwright.cli.option.HeuristicsOption;
import io.github.spanwright.cli.option.OutputOption;
import io.github.spanwright.cli.option.ReportOption;
import io.github.spanwright.cli.option.SourceOptions;
import io.github.spanwright.cli.option.TimeLimitOption;
import io.github.spanwright.cli.terminal.ExceptionHandler;
import io.github.spanwright.cli.terminal.Terminal;
import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.format.MappingFile;
import io.github.spanwright.heuristics.streaming.Mappers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code spanwright map} subcommand. */
@Command(description = "Map a workflow that runs once per frame; with several mappers, rank them.")
public final class MapCommand implements Subcommand {
  private static final int MAX_SEED_COUNT = 10_000;

  @Parameters(paramLabel = "SOURCE", arity = "1..*", description = SourceOptions.SOURCE_DESCRIPTION)
  private List<String> sources;

  @Option(
      names = {"-H", "--heuristics"},
      paramLabel = "NAME,...",
      description = "The mappers, such as ldp,best[steps=1e6]. Default: all, or best with -o.")
  private List<String> mapperNames = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the mapping with the highest frame rate to this file.")
  private @Nullable Path outputFile;

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "Repeat with N seeds from --seed up, and show geometric means.")
  private int seedCount = 1;

  @Mixin private TimeLimitOption timeLimitOption;
  @Mixin private SourceOptions sourceOptions;
  @Mixin private FormatOptions formatOptions;
  @Mixin private ReportOption reportOption;

  @Override
  public int run(Terminal terminal) {
    TableFormat format = formatOptions.getFormat();
    TimeLimit timeLimit = timeLimitOption.getTimeLimit();
    Optional<Path> file = validateOutputFile();
    Optional<MappingReport> report =
        reportOption.validateReportRequest(sourceOptions.getInputPaths(sources), outputFile)
            ? Optional.of(new MappingReport())
            : Optional.empty();
    List<MappingResult> results = new ArrayList<>();
    try {
      for (String source : sources) {
        for (int seedOffset = 0; seedOffset < seedCount; seedOffset++) {
          long seed = sourceOptions.getSeed() + seedOffset;
          MapperComparison comparison = createComparison(seed);
          Problem problem = sourceOptions.loadProblem(source, seed, terminal);
          MapperComparison.Ranking ranking = comparison.run(problem, timeLimit, terminal);
          results.addAll(ranking.results());
          report.ifPresent(htmlReport -> htmlReport.add(ranking));
          if (file.isPresent() && ranking.winner().isPresent()) {
            MappingFile.write(ranking.winner().get(), file.get());
          }
        }
      }
    } finally {
      // Print the results of earlier sources even if a later source fails to load.
      if (!results.isEmpty()) {
        printResults(results, format, terminal);
        report.ifPresent(htmlReport -> reportOption.writeReport(htmlReport, getSeeds(), terminal));
      }
    }
    return reportFailures(results, terminal);
  }

  private List<Long> getSeeds() {
    return LongStream.range(0, seedCount)
        .mapToObj(seedOffset -> sourceOptions.getSeed() + seedOffset)
        .toList();
  }

  private Optional<Path> validateOutputFile() {
    if (seedCount < 1 || seedCount > MAX_SEED_COUNT) {
      throw new BadInputException(
          "--seeds must be from 1 to " + MAX_SEED_COUNT + ", not " + seedCount);
    }
    if (outputFile != null && (sources.size() > 1 || seedCount > 1)) {
      throw new BadInputException("-o holds one mapping; give one source and one seed");
    }
    return Optional.ofNullable(outputFile)
        .map(
            file ->
                OutputOption.validateOutputFile(file, sourceOptions.getInputPaths(sources.get(0))));
  }

  private MapperComparison createComparison(long seed) {
    List<String> variants = HeuristicsOption.parseVariants(mapperNames);
    if (variants.isEmpty() && outputFile == null) {
      return MapperComparison.ofAll(seed);
    }
    List<String> selectedVariants = variants.isEmpty() ? List.of("best") : variants;
    return MapperComparison.of(
        selectedVariants.stream().map(variant -> Mappers.named(variant, seed)).toList(), seed);
  }

  private void printResults(List<MappingResult> results, TableFormat format, Terminal terminal) {
    if (seedCount == 1 || format.isMachineReadable()) {
      terminal.printResult(format.render(MappingTable.of(results)));
      return;
    }
    terminal.printResult(format.render(FrameRateSummary.of(results)));
    if (!filterFailures(results).isEmpty()) {
      terminal.printResult("\n" + format.render(MappingTable.of(filterFailures(results))));
    }
  }

  private static int reportFailures(List<MappingResult> results, Terminal terminal) {
    List<MappingResult> failures = filterFailures(results);
    List<String> reasons = failures.stream().map(MappingResult::reason).distinct().toList();
    if (reasons.size() == 1 && results.stream().allMatch(result -> result.rate() == null)) {
      terminal.printWarning(reasons.get(0));
      return ExceptionHandler.EXIT_FAILURE;
    }
    return ExceptionHandler.reportFailedRuns(failures.size(), results.size(), terminal);
  }

  private static List<MappingResult> filterFailures(List<MappingResult> results) {
    return results.stream().filter(result -> result.status() == Result.Status.FAILED).toList();
  }
}
