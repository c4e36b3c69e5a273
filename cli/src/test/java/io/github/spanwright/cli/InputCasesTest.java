package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the commands of {@code cases/inputs/cases.tsv}. The expected result is a list of
 * alternatives joined by {@code ||}, each a list of conditions joined by {@code &&}: {@code
 * exit=N}, {@code JSON_KEY=NUMBER}, or {@code stdout}, {@code stderr} or {@code file:} with {@code
 * ~REGEX} or {@code !~REGEX}.
 */
class InputCasesTest {
  private static final Path CASE_DIRECTORY = Path.of("src/test/resources/cases/inputs");
  private static final Pattern TEXT_CONDITION =
      Pattern.compile("(stdout|stderr|file:[^~!]+)(!?)~(.*)");

  @TempDir private Path directory;

  static Stream<Arguments> listCases() throws IOException {
    return Files.readAllLines(CASE_DIRECTORY.resolve("cases.tsv")).stream()
        .skip(1)
        .map(line -> Arguments.of((Object[]) line.split("\t")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("listCases")
  void commandProducesExpectedResult(String caseName, String command, String expected)
      throws IOException {
    try (Stream<Path> files = Files.list(CASE_DIRECTORY.resolve(caseName))) {
      for (Path file : files.toList()) {
        Files.copy(file, directory.resolve(file.getFileName()));
      }
    }
    String[] arguments = command.split(" ");
    Path output = directory.resolve("output");
    CommandResult result =
        CommandResult.of(
            IntStream.range(0, arguments.length)
                .mapToObj(
                    i ->
                        i > 0 && arguments[i - 1].equals("-o")
                            ? output
                            : resolveIfExists(arguments[i]))
                .toArray());
    String writtenText = readFiles(output);

    assertThat(expected.split(" \\|\\| "))
        .as("%s", result)
        .anyMatch(
            alternative ->
                Stream.of(alternative.split(" && "))
                    .allMatch(condition -> evaluateCondition(condition, result, writtenText)));
  }

  private Object resolveIfExists(String argument) {
    return argument.contains(".") && Files.exists(directory.resolve(argument))
        ? directory.resolve(argument)
        : argument;
  }

  private static String readFiles(Path output) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.exists(output) ? Files.walk(output) : Stream.empty()) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        text.append(Files.readString(file));
      }
    }
    return text.toString();
  }

  private static boolean evaluateCondition(
      String condition, CommandResult result, String writtenText) {
    Matcher textCondition = TEXT_CONDITION.matcher(condition);
    if (textCondition.matches()) {
      String text =
          textCondition.group(1).equals("stderr") ? result.stderr() : result.stdout() + writtenText;
      return Pattern.compile(textCondition.group(3)).matcher(text).find()
          == textCondition.group(2).isEmpty();
    }
    String[] keyAndValue = condition.split("=");
    if (keyAndValue[0].equals("exit")) {
      return result.exitCode() == Integer.parseInt(keyAndValue[1]);
    }
    Matcher memberMatcher =
        Pattern.compile('"' + keyAndValue[0] + "\": ?([-\\d.eE]+)").matcher(result.stdout());
    return result.exitCode() == 0
        && memberMatcher.find()
        && Math.abs(Double.parseDouble(memberMatcher.group(1)) - Double.parseDouble(keyAndValue[1]))
            < 1e-6;
  }
}
