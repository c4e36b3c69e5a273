package io.github.spanwright.datasets.format.matrix;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.text.InputFile;
import io.github.spanwright.datasets.text.NumberStyle;
import io.github.spanwright.datasets.text.TokenLengthLimitingReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads an ETC matrix in the layout of Braun et al.: row-major, one value per line, with an
 * optional header {@code tasks machines} or {@code tasks machines 0}.
 */
public final class BraunReader {
  private static final Pattern HEADER = Pattern.compile("(\\d{1,9})\\s+(\\d{1,9})(?:\\s+\\d+)?");
  private static final Pattern CELL_SEPARATOR = Pattern.compile("\\t| +");
  private static final Pattern SINGLE_VALUE = Pattern.compile("[^\\s,;|]+");
  private static final Pattern TITLE = Pattern.compile("[#%\\p{L}].*");
  private static final int SAMPLE_LINE_COUNT = 100;
  private static final long UNSPECIFIED = -1;

  private final MatrixBuilder matrix;
  private final NumberStyle numberStyle;
  private final double[] rowSeconds;
  private final long expectedValueCount;
  private long valueCount;

  private BraunReader(String name, long taskCount, int machineCount, NumberStyle numberStyle) {
    if (machineCount == 0) {
      throw new BadInputException("the header states no machines");
    }
    MatrixBuilder.requireSize(taskCount, machineCount);
    matrix = new MatrixBuilder(name, machineCount);
    this.numberStyle = numberStyle;
    rowSeconds = new double[machineCount];
    expectedValueCount = taskCount == UNSPECIFIED ? UNSPECIFIED : taskCount * machineCount;
  }

  public static boolean matchesFormat(String head) {
    List<String> lines = sampleLines(head);
    if (lines.isEmpty()) {
      return false;
    }
    Matcher header = HEADER.matcher(lines.get(0).strip());
    if (!header.matches()) {
      return NumberStyle.isNumber(lines.get(0).strip())
          && lines.stream().allMatch(line -> SINGLE_VALUE.matcher(line.strip()).matches());
    }
    // A first line with as many cells as the second is a table row, not a header.
    int cellCount = lines.size() == 1 ? 1 : countCells(lines.get(1));
    return cellCount != countCells(lines.get(0))
        && (lines.stream().skip(1).allMatch(line -> countCells(line.strip()) == 1)
            || cellCount == Integer.parseInt(header.group(2)));
  }

  private static int countCells(String line) {
    return CELL_SEPARATOR.split(line.replaceAll("^ +|(?<! ) ++$", ""), -1).length;
  }

  private static List<String> sampleLines(String head) {
    return head.lines()
        .dropWhile(BraunReader::isTitle)
        .filter(line -> !line.isBlank())
        .limit(SAMPLE_LINE_COUNT)
        .toList();
  }

  private static boolean isTitle(String line) {
    return line.isBlank()
        || (TITLE.matcher(line.strip()).matches() && RunTimeCellParser.isText(line.strip()));
  }

  public static ParsedEtcMatrix readMatrix(
      InputFile file, OptionalInt specifiedMachineCount, Consumer<String> notices)
      throws IOException {
    String head = file.peekHead();
    List<String> sampledLines = sampleLines(head);
    NumberStyle numberStyle =
        NumberStyle.of(sampledLines.stream().flatMap(CELL_SEPARATOR::splitAsStream));
    long skippedLineCount = head.lines().takeWhile(BraunReader::isTitle).count();
    if (head.lines().limit(skippedLineCount).anyMatch(line -> !line.isBlank())) {
      notices.accept("took the text above line " + (skippedLineCount + 1) + " as a title");
    }
    Matcher header = HEADER.matcher(sampledLines.get(0).strip());
    if (header.matches()) {
      return new BraunReader(
              file.getFileName(),
              Long.parseLong(header.group(1)),
              Integer.parseInt(header.group(2)),
              numberStyle)
          .readValues(new TokenLengthLimitingReader(file), skippedLineCount + 1);
    }
    int machineCount =
        specifiedMachineCount.orElseThrow(
            () ->
                new BadInputException(
                    "no header states the shape of this matrix; give its number of machines with --machines"));
    return new BraunReader(file.getFileName(), UNSPECIFIED, machineCount, numberStyle)
        .readValues(new TokenLengthLimitingReader(file), skippedLineCount);
  }

  private ParsedEtcMatrix readValues(TokenLengthLimitingReader source, long skippedLineCount)
      throws IOException {
    BufferedReader lineReader = new BufferedReader(source);
    long lineNumber = 1;
    try {
      for (String line = lineReader.readLine(); line != null; line = lineReader.readLine()) {
        source.resetTokenLength();
        if (lineNumber > skippedLineCount) {
          addLine(line.strip());
        }
        lineNumber++;
      }
    } catch (BadInputException e) {
      throw new BadInputException("line " + lineNumber + ": " + e.getMessage(), e);
    }
    if (valueCount < expectedValueCount) {
      throw new BadInputException(
          "the header specifies "
              + expectedValueCount
              + " values, but the file ends after "
              + valueCount);
    }
    if (valueCount % rowSeconds.length != 0) {
      throw new BadInputException(
          valueCount + " values do not make rows of " + rowSeconds.length + "; check --machines");
    }
    return new ParsedEtcMatrix(matrix.buildWorkflow(), matrix.getPlatform());
  }

  private void addLine(String line) {
    if (line.indexOf(' ') >= 0 || line.indexOf('\t') >= 0) {
      CELL_SEPARATOR.splitAsStream(line).forEach(this::addLine);
    } else if (!line.isEmpty()) {
      if (valueCount == expectedValueCount) {
        throw new BadInputException(
            "there are more than the " + valueCount + " values that the header specifies");
      }
      int machineIndex = (int) (valueCount++ % rowSeconds.length);
      rowSeconds[machineIndex] = RunTimeCellParser.parseSeconds(line, numberStyle);
      if (machineIndex == rowSeconds.length - 1) {
        matrix.addTask(rowSeconds);
      }
    }
  }
}
