package io.github.spanwright.simulation.policy;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.text.NameSuggestions;
import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.core.stochastic.Caution;
import io.github.spanwright.simulation.grid.Grid;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Parses the options {@code estimates} and {@code caution} of contingency scheduling. */
final class EstimatorOptions {
  private EstimatorOptions() {}

  static Function<Grid, Estimator> of(Variant variant) {
    String estimatorName =
        variant.options().getOrDefault("estimates", "nominal").toLowerCase(Locale.ROOT);
    double caution = Caution.requireValidK(variant.getDouble("caution", 0));
    Function<Grid, Estimator> estimatorFactory =
        switch (estimatorName) {
          case "nominal" -> grid -> Estimator.NOMINAL;
          case "current" -> Estimator::createSensorEstimator;
          case "forecast" -> grid -> new ForecastingEstimator(grid, caution);
          default ->
              throw NameSuggestions.createUnknownNameException(
                  variant.name() + " estimates",
                  estimatorName,
                  List.of("nominal", "current", "forecast"));
        };
    if (caution > 0 && !estimatorName.equals("forecast")) {
      throw new BadInputException(variant.name() + ": caution requires estimates=forecast");
    }
    return estimatorFactory;
  }
}
