package io.github.spanwright.benchmarks.sweep;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.heuristics.transform.Transformations;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A dataset name or file, with the same options as on the command line. */
public record DatasetSpec(
    String name,
    @Nullable Double scale,
    @Nullable Integer machineCount,
    @Nullable String runTimes,
    boolean replaceRunTimes,
    @Nullable Double defaultRunTime,
    @Nullable String transform,
    @Nullable String format,
    @Nullable String columns)
    implements Serializable {

  /**
   * Returns the label that uniquely identifies the dataset in results, such as {@code mcell
   * scale=0.5}.
   */
  public String formatLabel() {
    return name
        + formatOption("scale", scale)
        + formatOption("machines", machineCount)
        + formatOption("runtimes", runTimes)
        + formatOption("replaceRuntimes", replaceRunTimes ? true : null)
        + formatOption("defaultRuntime", defaultRunTime)
        + formatOption("transform", transform)
        + formatOption("from", format)
        + formatOption("columns", columns);
  }

  private static String formatOption(String key, @Nullable Object value) {
    Object formattedValue =
        value instanceof Double number
            ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
            : value;
    return formattedValue == null ? "" : " " + key + "=" + formattedValue;
  }

  /**
   * Returns {@code baseOptions} with this dataset's options applied; {@link LoadOptions} rejects
   * values that are out of range.
   */
  LoadOptions applyOptions(LoadOptions baseOptions) {
    LoadOptions options = scale == null ? baseOptions : baseOptions.withScale(scale);
    options = machineCount == null ? options : options.withMachines(machineCount);
    options = format == null ? options : options.withFormat(format);
    options = columns == null ? options : options.withColumns(columns);
    options = replaceRunTimes ? options.withRunTimeReplacement() : options;
    return defaultRunTime == null ? options : options.withDefaultRunTime(defaultRunTime);
  }

  /** Loads and transforms the problem. {@code pathResolver} converts a file name to its path. */
  Problem loadProblem(LoadOptions baseOptions, UnaryOperator<String> pathResolver) {
    LoadOptions options = applyOptions(baseOptions);
    options =
        runTimes == null ? options : options.withRunTimes(Path.of(pathResolver.apply(runTimes)));
    Problem problem = Datasets.load(pathResolver.apply(name), options);
    return transform == null ? problem : Transformations.named(transform).apply(problem).problem();
  }
}
