package io.github.spanwright.benchmarks.report;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.benchmarks.table.TableColumn;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The inputs required to reproduce a report.
 *
 * @param command the command-line arguments, starting with the program name
 * @param seeds the random seeds used
 */
public record Origin(List<String> command, List<Long> seeds) {
  private static final Pattern SHELL_SAFE_ARGUMENT = Pattern.compile("[\\w@%+=:,./-]+");

  /**
   * Creates an origin with immutable copies of both lists.
   *
   * @param command the command-line arguments, starting with the program name
   * @param seeds the random seeds used
   */
  public Origin {
    command = List.copyOf(command);
    seeds = List.copyOf(seeds);
  }

  Table<Origin> toTable() {
    String version = Origin.class.getPackage().getImplementationVersion();
    String javaVersion = System.getProperty("java.vm.name") + " " + Runtime.version();
    String machine =
        "%s on %s, %d processors, %s of heap"
            .formatted(
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors(),
                ColumnUnit.BYTES.format(Runtime.getRuntime().maxMemory()));
    return Table.ofOne(
        List.of(
            TableColumn.ofText("command", Origin::formatCommandLine),
            TableColumn.ofText("seed", Origin::formatSeeds),
            TableColumn.ofText(
                "Spanwright", origin -> Objects.requireNonNullElse(version, "not from a jar")),
            TableColumn.ofText("Java", origin -> javaVersion),
            TableColumn.ofText("machine", origin -> machine)),
        this);
  }

  private String formatSeeds() {
    int lastIndex = seeds.size() - 1;
    return lastIndex > 1
            && IntStream.range(0, lastIndex).allMatch(i -> seeds.get(i) + 1 == seeds.get(i + 1))
        ? seeds.get(0) + " to " + seeds.get(lastIndex)
        : seeds.stream().map(String::valueOf).collect(Collectors.joining(", "));
  }

  /** Returns the command line, quoted for a POSIX shell. */
  private String formatCommandLine() {
    return command.stream()
        .map(
            argument ->
                SHELL_SAFE_ARGUMENT.matcher(argument).matches()
                    ? argument
                    : "'" + argument.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }
}
