package io.github.spanwright.cli.option;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.output.AtomicOutputDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** The option {@code -o}. */
public final class OutputOption {
  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The file to write.")
  private Path outputPath;

  /**
   * Returns the output path after checking that writing a directory there would not destroy
   * existing data.
   */
  public Path validateOutputDirectory() {
    AtomicOutputDirectory.checkWritable(outputPath);
    return outputPath;
  }

  /**
   * Returns the output file after checking that its parent directory exists and that it is not in
   * {@code inputs}.
   */
  public Path validateOutputFile(List<String> inputs) {
    return validateOutputFile(outputPath, inputs);
  }

  public static Path validateOutputFile(Path file, List<String> inputs) {
    Path parentDirectory = file.toAbsolutePath().getParent();
    if (parentDirectory == null || Files.isDirectory(file)) {
      throw new BadInputException("the output '" + file + "' is a directory; name a file");
    } else if (!Files.isDirectory(parentDirectory)) {
      throw new BadInputException(
          "cannot write '" + file + "': there is no directory " + parentDirectory);
    } else if (inputs.stream().anyMatch(input -> isSameFile(file, input))) {
      throw new BadInputException("the output '" + file + "' is also an input; name another file");
    }
    return file;
  }

  private static boolean isSameFile(Path file, String input) {
    Path inputPath = Path.of(input);
    try {
      return Files.exists(file) && Files.exists(inputPath) && Files.isSameFile(file, inputPath);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
