package io.github.spanwright.heuristics;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.naming.Registry;
import io.github.spanwright.core.naming.Registry.Entry;
import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.core.schedule.SchedulerFactory;
import io.github.spanwright.core.stochastic.Caution;
import io.github.spanwright.core.stochastic.Deviations;
import io.github.spanwright.core.stochastic.StochasticScheduler;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The two options that every heuristic accepts: {@code heft[deviation=east:0.4,caution=2]}. */
final class StochasticOptions {
  private static final String DEVIATION = "deviation";
  private static final String CAUTION = "caution";

  private StochasticOptions() {}

  /** Returns the registry with both options appended to the option keys of each entry. */
  static Registry<SchedulerFactory> addOptions(Registry<SchedulerFactory> baseRegistry) {
    return new Registry<>(
        baseRegistry.kind(),
        baseRegistry.entries().stream().map(StochasticOptions::addOptions).toList());
  }

  private static Entry<SchedulerFactory> addOptions(Entry<SchedulerFactory> baseEntry) {
    return new Entry<>(
        baseEntry.name(),
        Stream.concat(baseEntry.optionKeys().stream(), Stream.of(DEVIATION, CAUTION)).toList(),
        baseEntry.summary(),
        (variant, seed) ->
            createScheduler(variant, baseVariant -> baseEntry.factory().create(baseVariant, seed)));
  }

  /**
   * Creates the heuristic from the remaining options, and wraps it if {@code variant} specifies a
   * deviation.
   */
  private static Scheduler createScheduler(Variant variant, Function<Variant, Scheduler> factory) {
    Map<String, String> baseOptions = new LinkedHashMap<>(variant.options());
    String deviations = baseOptions.remove(DEVIATION);
    boolean hasCaution = baseOptions.remove(CAUTION) != null;
    Scheduler heuristic = factory.apply(new Variant(variant.name(), baseOptions));
    if (deviations != null) {
      Caution caution = new Caution(variant.getDouble(CAUTION, 1), Deviations.parse(deviations));
      return new StochasticScheduler(variant.toString(), heuristic, caution);
    } else if (hasCaution) {
      throw new BadInputException(
          variant.name()
              + ": the option caution requires the option deviation; add deviation=SITE:0.4, for example");
    }
    return heuristic;
  }
}
