package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.benchmarks.experiment.Experiments;
import io.github.spanwright.cli.option.HeuristicsOption;
import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.heuristics.streaming.Mappers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.ParseResult;

/**
 * Runs the {@code ./spanwright} commands of each manual page in order, in an empty directory and at
 * a small scale. A command that takes minutes at any scale, requires a file that the page does not
 * create, or appears inline in the prose is only parsed and has its names checked.
 */
@DisabledOnOs(OS.WINDOWS)
class ManualCommandsTest {
  private static final Set<String> SLOW_COMMANDS = Set.of("bench", "experiment");
  private static final Set<String> OUTPUT_OPTIONS = Set.of("-o", "--output", "--report", "--trace");
  private static final String FIXED_SIZE_DATASET_REGEX = "stream-\\d+|scam";
  private static final int MAX_DATASET_COUNT = 4;

  /** Matches a file name with an extension, a path, or an uppercase placeholder. */
  private static final Pattern FILE_ARGUMENT_PATTERN =
      Pattern.compile("[a-zA-Z.][^\\[=]*[./][\\w*]*|[A-Z]{3,}");

  private static final Pattern SAVE_INSTRUCTION_PATTERN =
      Pattern.compile("(?s)[Ss]ave\\sthis\\sas\\s`([^`]+)`[^`]*```\\w*\n(.*?)```");

  @TempDir private Path directory;

  @ParameterizedTest
  @MethodSource("io.github.spanwright.cli.ManualPage#listAll")
  void documentedCommandsSucceed(ManualPage page) throws Exception {
    prepareDirectory(page);
    for (String block : page.getCodeBlocks("sh")) {
      // Plug-in commands are built and run by examples/run.
      boolean requiresPlugin = block.contains("SPANWRIGHT_CLASSPATH");
      for (String line : block.replace("\\\n", " ").lines().toList()) {
        if (line.startsWith("printf ")) {
          runShellCommand(line);
        } else if (line.matches("(\\w+=\\S+ )*\\./spanwright .*")) {
          checkCommand(page + ": " + line, expandArguments(line), requiresPlugin);
        }
      }
    }
    for (String line : ManualPage.findMatches("`(\\./spanwright [a-z][^`]*)`", page.getProse())) {
      checkNames(parseArguments(expandArguments(line.replace('\n', ' '))));
    }
  }

  private void checkCommand(
      String sourceLocation, List<String> argumentList, boolean requiresPlugin) {
    ParseResult command = parseArguments(argumentList);
    if (requiresPlugin) {
      return;
    }
    checkNames(command);
    if (!SLOW_COMMANDS.contains(argumentList.get(0))
        && !hasMissingInputFile(argumentList)
        && findDatasetArguments(argumentList).size() <= MAX_DATASET_COUNT) {
      CommandResult result =
          CommandResult.of(resolveFileArguments(reduceWorkload(argumentList)).toArray());
      assertThat(result.exitCode())
          .as("%s%n%s%s", sourceLocation, result.stdout(), result.stderr())
          .isZero();
    }
  }

  /**
   * Writes the files that the page instructs the reader to save, and a stub launcher that records
   * its arguments.
   */
  private void prepareDirectory(ManualPage page) throws IOException {
    for (Matcher saveMatcher = SAVE_INSTRUCTION_PATTERN.matcher(page.text());
        saveMatcher.find(); ) {
      String singleSeedText = saveMatcher.group(2).replaceFirst("\"seeds\": \\d+", "\"seeds\": 1");
      Files.writeString(directory.resolve(saveMatcher.group(1)), singleSeedText);
    }
    Path launcher = directory.resolve("spanwright");
    Files.writeString(launcher, "#!/bin/sh\nprintf '%s\\n' \"$@\" >words\n");
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
  }

  private void runShellCommand(String line) throws Exception {
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", line).directory(directory.toFile());
    shell.environment().put("HOME", directory.toString());
    assertThat(shell.start().waitFor()).as(line).isZero();
  }

  private List<String> expandArguments(String line) throws Exception {
    runShellCommand(line);
    return Files.readAllLines(directory.resolve("words"));
  }

  private static ParseResult parseArguments(List<String> argumentList) {
    String[] arguments = argumentList.toArray(String[]::new);
    ParseResult rootResult = Main.createParser(arguments).parseArgs(arguments);
    return rootResult.hasSubcommand() ? rootResult.subcommand() : rootResult;
  }

  private static void checkNames(ParseResult command) {
    // The streaming preset of bench defines additional names for its baselines.
    if (command.hasMatchedOption("-H") && !command.originalArgs().contains("streaming")) {
      for (String variant :
          HeuristicsOption.parseVariants(command.matchedOption("-H").stringValues())) {
        if (Mappers.getRegistry().findEntry(Variant.parse(variant).name()).isEmpty()) {
          Heuristics.named(variant);
        }
      }
    }
    List<String> knownNames =
        command.commandSpec().name().equals("experiment")
            ? Experiments.getRegistry().getNames()
            : Datasets.getRegistry().getNames();
    command.matchedPositionalsSet().stream()
        .flatMap(positional -> positional.stringValues().stream())
        .filter(argument -> !FILE_ARGUMENT_PATTERN.matcher(argument).matches())
        .forEach(argument -> assertThat(Variant.parse(argument).name()).isIn(knownNames));
  }

  private static boolean isOutputArgument(List<String> argumentList, int index) {
    return index > 0 && OUTPUT_OPTIONS.contains(argumentList.get(index - 1));
  }

  private boolean hasMissingInputFile(List<String> argumentList) {
    for (int i = 0; i < argumentList.size(); i++) {
      String argument = argumentList.get(i);
      if (FILE_ARGUMENT_PATTERN.matcher(argument).matches()
          && !isOutputArgument(argumentList, i)
          && !Files.exists(directory.resolve(argument))) {
        return true;
      }
    }
    return false;
  }

  private static List<String> findDatasetArguments(List<String> argumentList) {
    return argumentList.stream()
        .filter(
            argument ->
                Datasets.getRegistry().findEntry(argument.replaceFirst("\\[.*", "")).isPresent())
        .toList();
  }

  /** Returns the arguments adjusted to a few hundred tasks and a small search step limit. */
  private static List<String> reduceWorkload(List<String> argumentList) {
    List<String> reducedArguments = new ArrayList<>(argumentList);
    for (String option : List.of("--scale", "--time-limit")) {
      int index = reducedArguments.indexOf(option);
      if (index >= 0) {
        reducedArguments.subList(index, index + 2).clear();
      }
    }
    if (argumentList.get(0).equals("schedule") && !argumentList.contains("-H")) {
      reducedArguments.addAll(List.of("-H", "best"));
    }
    if (reducedArguments.contains("-H") && !argumentList.get(0).equals("map")) {
      int heuristicsIndex = reducedArguments.indexOf("-H") + 1;
      reducedArguments.set(
          heuristicsIndex,
          reducedArguments.get(heuristicsIndex).replaceFirst("\\bbest(?=,|$)", "best[steps=1000]"));
    }
    List<String> datasets = findDatasetArguments(argumentList);
    if (!datasets.isEmpty()
        && datasets.stream().noneMatch(name -> name.matches(FIXED_SIZE_DATASET_REGEX))) {
      boolean isLargeDataset =
          datasets.stream().anyMatch(name -> name.matches("cybershake-(?!10k).*"));
      reducedArguments.addAll(List.of("--scale", isLargeDataset ? "0.0005" : "0.02"));
    }
    return reducedArguments;
  }

  /**
   * Resolves file arguments against the temporary directory, because a JVM cannot change its
   * working directory.
   */
  private List<String> resolveFileArguments(List<String> argumentList) {
    List<String> resolvedArguments = new ArrayList<>(argumentList);
    for (int i = 0; i < argumentList.size(); i++) {
      if (isOutputArgument(argumentList, i)
          || FILE_ARGUMENT_PATTERN.matcher(argumentList.get(i)).matches()) {
        resolvedArguments.set(i, directory.resolve(argumentList.get(i)).toString());
      }
    }
    return resolvedArguments;
  }
}
