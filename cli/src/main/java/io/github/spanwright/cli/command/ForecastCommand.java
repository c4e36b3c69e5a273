package io.github.spanwright.cli.command;

import io.github.spanwright.benchmarks.forecast.SeriesForecast;
import io.github.spanwright.benchmarks.table.TableFormat;
import io.github.spanwright.cli.option.FormatOptions;
import io.github.spanwright.cli.terminal.ExceptionHandler;
import io.github.spanwright.cli.terminal.Terminal;
import io.github.spanwright.datasets.series.Series;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code spanwright forecast} subcommand. */
@Command(description = "Forecast the next value of a column of measurements.")
public final class ForecastCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = "CSV or plain text, one measurement in each row.")
  private Path file;

  @Option(
      names = "--column",
      paramLabel = "NAME|N",
      description = "The column's heading or number, if several hold measurements.")
  private @Nullable String column;

  @Option(names = "--squared", description = "Minimize squared instead of absolute error.")
  private boolean useSquaredError;

  @Option(names = "--methods", description = "List the forecast of each of the 18 methods.")
  private boolean listMethods;

  @Option(
      names = "--where",
      paramLabel = "COLUMN=VALUE",
      description = "Read only the rows of one series, as in host=east.")
  private Map<String, String> filters = new LinkedHashMap<>();

  @Mixin private FormatOptions formatOptions;

  @Override
  public int run(Terminal terminal) {
    TableFormat format = formatOptions.getFormat();
    terminal.beginStep("forecasting " + file);
    SeriesForecast forecast =
        new SeriesForecast(
            Series.read(file, column, filters, terminal::printWarning), useSquaredError);
    terminal.printResult(
        format.render(listMethods ? forecast.createMethodTable() : forecast.createSummaryTable()));
    return ExceptionHandler.EXIT_SUCCESS;
  }
}
