package io.github.spanwright.datasets;

import io.github.spanwright.core.BadInputException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * The options for loading a source. A source rejects an option that it does not support; only the
 * seed and the run times may be ignored.
 *
 * @param seed the random seed of generators
 * @param scale the size multiplier of a generated dataset
 * @param platform the name or file of a platform that replaces the source's
 * @param machines the column count of a generated matrix, or of a matrix file that does not specify
 *     its shape
 * @param format the name of the file format; empty to detect it from the content
 * @param columns the mapping of table headings, as {@code COLUMN=HEADING,...}; empty for none
 * @param runTimes the run times for tasks whose source specifies none
 * @param purpose the intended use, which determines the required data
 * @param notices receives one line per assumption made about the source
 */
public record LoadOptions(
    long seed,
    OptionalDouble scale,
    Optional<String> platform,
    OptionalInt machines,
    Optional<String> format,
    String columns,
    RunTimeOptions runTimes,
    LoadPurpose purpose,
    Consumer<String> notices) {
  /**
   * Validates the components.
   *
   * @param scale the size multiplier; positive and finite if present
   * @param platform the name or file of a replacement platform
   * @param machines the matrix column count; at least 1 if present
   * @param format the name of the file format
   * @param columns the mapping of table headings
   * @param runTimes the run times for tasks without one
   * @param purpose the intended use
   * @param seed the random seed of generators
   * @param notices receives one line per assumption made about the source
   * @throws BadInputException if {@code scale} or {@code machines} is out of range
   */
  public LoadOptions {
    double factor = scale.orElse(1);
    if (!(factor > 0 && Double.isFinite(factor))) {
      throw new BadInputException("--scale must be a finite number above 0, not " + factor);
    }
    if (machines.orElse(1) < 1) {
      throw new BadInputException("--machines must be 1 or more, not " + machines.getAsInt());
    }
  }

  /**
   * {@return the default options: seed 1, the source's size and platform, the purpose {@code
   * SCHEDULE}, and no notices}
   */
  public static LoadOptions defaults() {
    return new LoadOptions(
        1,
        OptionalDouble.empty(),
        Optional.empty(),
        OptionalInt.empty(),
        Optional.empty(),
        "",
        RunTimeOptions.NONE,
        LoadPurpose.SCHEDULE,
        notice -> {});
  }

  /**
   * {@return a copy with a different random seed}
   *
   * @param newSeed the random seed of generators
   */
  public LoadOptions withSeed(long newSeed) {
    return new LoadOptions(
        newSeed, scale, platform, machines, format, columns, runTimes, purpose, notices);
  }

  /**
   * {@return a copy that scales a generated dataset}
   *
   * @param factor the size multiplier; positive and finite
   */
  public LoadOptions withScale(double factor) {
    return new LoadOptions(
        seed,
        OptionalDouble.of(factor),
        platform,
        machines,
        format,
        columns,
        runTimes,
        purpose,
        notices);
  }

  /**
   * {@return a copy that replaces the source's platform}
   *
   * @param nameOrFile the name of a built-in platform, or a file path
   */
  public LoadOptions withPlatform(String nameOrFile) {
    return new LoadOptions(
        seed,
        scale,
        Optional.of(nameOrFile),
        machines,
        format,
        columns,
        runTimes,
        purpose,
        notices);
  }

  /**
   * {@return a copy with a matrix column count}
   *
   * @param machineCount the number of machines, at least 1
   */
  public LoadOptions withMachines(int machineCount) {
    return new LoadOptions(
        seed,
        scale,
        platform,
        OptionalInt.of(machineCount),
        format,
        columns,
        runTimes,
        purpose,
        notices);
  }

  /**
   * {@return a copy that disables format detection}
   *
   * @param formatName the file format, such as {@code matrix}
   */
  public LoadOptions withFormat(String formatName) {
    return new LoadOptions(
        seed,
        scale,
        platform,
        machines,
        Optional.of(formatName),
        columns,
        runTimes,
        purpose,
        notices);
  }

  /**
   * {@return a copy that maps table headings to columns}
   *
   * @param mapping a list such as {@code id=Step,runtime(min)=Dauer,ignore=cpu_time}
   */
  public LoadOptions withColumns(String mapping) {
    return new LoadOptions(
        seed, scale, platform, machines, format, mapping, runTimes, purpose, notices);
  }

  /**
   * {@return a copy that takes missing run times from a table}
   *
   * @param table a file of seconds by task type, with the header {@code type,runtime}
   */
  public LoadOptions withRunTimes(Path table) {
    return copyWith(
        new RunTimeOptions(Optional.of(table), runTimes.replace(), runTimes.defaultSeconds()),
        purpose);
  }

  /**
   * {@return a copy whose run time table also replaces the run times that the source specifies or
   * generates}
   */
  public LoadOptions withRunTimeReplacement() {
    return copyWith(new RunTimeOptions(runTimes.table(), true, runTimes.defaultSeconds()), purpose);
  }

  /**
   * {@return a copy with a default run time}
   *
   * @param seconds the run time of tasks that have none in the source or the table
   */
  public LoadOptions withDefaultRunTime(double seconds) {
    return copyWith(
        new RunTimeOptions(runTimes.table(), runTimes.replace(), OptionalDouble.of(seconds)),
        purpose);
  }

  /**
   * {@return a copy with a different purpose}
   *
   * @param newPurpose the intended use of the problem
   */
  public LoadOptions withPurpose(LoadPurpose newPurpose) {
    return copyWith(runTimes, newPurpose);
  }

  private LoadOptions copyWith(RunTimeOptions newRunTimes, LoadPurpose newPurpose) {
    return new LoadOptions(
        seed, scale, platform, machines, format, columns, newRunTimes, newPurpose, notices);
  }

  /**
   * {@return a copy with a different notice listener}
   *
   * @param listener receives one line per assumption made about the source
   */
  public LoadOptions withNotices(Consumer<String> listener) {
    return new LoadOptions(
        seed, scale, platform, machines, format, columns, runTimes, purpose, listener);
  }
}
