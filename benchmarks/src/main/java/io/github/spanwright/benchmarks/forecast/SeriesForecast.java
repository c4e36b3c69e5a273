package io.github.spanwright.benchmarks.forecast;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.benchmarks.table.TableColumn;
import io.github.spanwright.core.forecast.Forecast;
import io.github.spanwright.core.forecast.Forecaster;
import io.github.spanwright.datasets.series.Series;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The combined forecast of a series, and the forecasts of the individual methods. */
public final class SeriesForecast {
  private static final List<TableColumn<Forecast>> FORECAST_COLUMNS =
      List.of(
          TableColumn.ofText("method", Forecast::method),
          new TableColumn<>("next", "next", ColumnUnit.NUMBER, Forecast::next),
          new TableColumn<>("mae", "mean absolute error", ColumnUnit.NUMBER, Forecast::mae),
          new TableColumn<>("rmse", "root mean squared error", ColumnUnit.NUMBER, Forecast::rmse));

  private final Series series;
  private final Forecaster forecaster;
  private final Comparator<Forecast> byError;

  /**
   * Creates a forecast that minimizes the squared error if {@code useSquaredError}, otherwise the
   * absolute error.
   */
  public SeriesForecast(Series series, boolean useSquaredError) {
    this.series = series;
    forecaster = useSquaredError ? Forecaster.leastSquaredError() : Forecaster.leastAbsoluteError();
    byError = Comparator.comparingDouble(useSquaredError ? Forecast::rmse : Forecast::mae);
    series.streamValues().forEachOrdered(forecaster::update);
  }

  /** Returns a table of the forecast and of the individual method with the minimum error. */
  public Table<Forecast> createSummaryTable() {
    Forecast bestMethod = rankMethods().get(0);
    List<TableColumn<Forecast>> sourceColumns =
        List.of(
            TableColumn.ofText("column", row -> series.getColumnName()),
            TableColumn.ofText("unit", row -> series.getUnit().isEmpty() ? null : series.getUnit()),
            new TableColumn<>(
                "samples", "measurements", ColumnUnit.COUNT, row -> forecaster.count()));
    List<TableColumn<Forecast>> hindsightColumns =
        List.of(
            new TableColumn<>(
                "hindsightMethod",
                "best in hindsight",
                ColumnUnit.TEXT,
                row -> bestMethod.method()),
            new TableColumn<>(
                "hindsightMae", "its absolute error", ColumnUnit.NUMBER, row -> bestMethod.mae()));
    return Table.ofOne(
        Stream.of(sourceColumns, FORECAST_COLUMNS, hindsightColumns).flatMap(List::stream).toList(),
        forecaster.forecast());
  }

  /** Returns a table with one row per individual method, in order of ascending error. */
  public Table<Forecast> createMethodTable() {
    return Table.of(FORECAST_COLUMNS, rankMethods());
  }

  private List<Forecast> rankMethods() {
    return forecaster.listMethodForecasts().stream().sorted(byError).toList();
  }
}
