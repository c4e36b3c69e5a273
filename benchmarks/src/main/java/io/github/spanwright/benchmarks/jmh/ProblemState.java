package io.github.spanwright.benchmarks.jmh;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * The problem of a benchmark, loaded once outside the measured time. A subclass specifies its
 * source.
 */
@State(Scope.Benchmark)
public abstract class ProblemState {
  /** The size of a generated dataset as a multiple of its default size; 0 for the default. */
  @Param("0")
  public double scale;

  @Param("1")
  public long seed;

  /** The platform name or file; empty for the dataset's default platform. */
  @Param("")
  public String platform;

  /** The column count of a matrix file that does not specify it; otherwise 0. */
  @Param("0")
  public int machines;

  /** The path of a table that supplies missing run times; empty for none. */
  @Param("")
  public String runtimes;

  /** Whether the {@code runtimes} table also replaces the source's run times. */
  @Param("false")
  public boolean replaceRuntimes;

  /** The run time in seconds of tasks without one; negative for no default. */
  @Param("-1")
  public double defaultRuntime;

  /** The format of a file; empty to detect it. */
  @Param("")
  public String from;

  /**
   * The mapping of a table's column headings, with pairs separated by {@code ;}; empty for none.
   */
  @Param("")
  public String columns;

  private @Nullable Problem problem;

  abstract String getSource();

  @Setup
  public void loadProblem() {
    LoadOptions options =
        LoadOptions.defaults().withSeed(seed).withColumns(columns.replace(';', ','));
    options = from.isEmpty() ? options : options.withFormat(from);
    options = scale == 0 ? options : options.withScale(scale);
    options = platform.isEmpty() ? options : options.withPlatform(platform);
    options = machines == 0 ? options : options.withMachines(machines);
    options = runtimes.isEmpty() ? options : options.withRunTimes(Path.of(runtimes));
    options = replaceRuntimes ? options.withRunTimeReplacement() : options;
    options = defaultRuntime < 0 ? options : options.withDefaultRunTime(defaultRuntime);
    problem = Datasets.load(getSource().replaceAll(";(?=[^\\[]*]$)", ","), options);
  }

  /**
   * Returns the JMH parameters with which {@link #loadProblem} loads {@code source} using {@code
   * options}.
   */
  public static Map<String, String> createParameters(String source, LoadOptions options) {
    return Map.of(
        "dataset",
        source,
        "from",
        options.format().orElse(""),
        "columns",
        options.columns(),
        "scale",
        Double.toString(options.scale().orElse(0)),
        "seed",
        Long.toString(options.seed()),
        "platform",
        options.platform().orElse(""),
        "runtimes",
        options.runTimes().table().map(Path::toString).orElse(""),
        "replaceRuntimes",
        Boolean.toString(options.runTimes().replace()),
        "defaultRuntime",
        Double.toString(options.runTimes().defaultSeconds().orElse(-1)),
        "machines",
        Integer.toString(options.machines().orElse(0)));
  }

  Problem getProblem() {
    return Objects.requireNonNull(problem);
  }
}
