package io.github.spanwright.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown page of the manual. */
record ManualPage(Path file, String text) {
  private static final Path PROJECT_ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final Pattern CODE_BLOCK_PATTERN =
      Pattern.compile("(?ms)^ *```(\\w*)\n(.*?)^ *```$");

  static List<ManualPage> listAll() throws IOException {
    try (Stream<Path> docs = Files.list(PROJECT_ROOT.resolve("docs"))) {
      Stream<Path> readmes =
          Stream.of(".", "examples", "benchmarks/simgrid")
              .map(directory -> PROJECT_ROOT.resolve(directory).resolve("README.md"));
      return Stream.concat(readmes, docs.filter(ManualPage::isPage).sorted())
          .map(ManualPage::readFile)
          .toList();
    }
  }

  static boolean isPage(Path file) {
    return file.toString().endsWith(".md");
  }

  static ManualPage readByName(String name) {
    return readFile(PROJECT_ROOT.resolve("docs").resolve(name + ".md"));
  }

  static ManualPage readFile(Path file) {
    try {
      return new ManualPage(file.normalize(), Files.readString(file).replace("\r\n", "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the first capture group of each match of {@code pattern} in {@code text}. */
  static List<String> findMatches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }

  /** Returns the fenced code blocks whose language matches {@code languageRegex}. */
  List<String> getCodeBlocks(String languageRegex) {
    return CODE_BLOCK_PATTERN
        .matcher(text)
        .results()
        .filter(block -> block.group(1).matches(languageRegex))
        .map(block -> block.group(2).stripIndent())
        .toList();
  }

  /** Writes the first code block that contains {@code searchText} to {@code targetFile}. */
  Path saveCodeBlock(String searchText, Path targetFile) throws IOException {
    return Files.writeString(
        targetFile,
        getCodeBlocks(".*").stream()
            .filter(block -> block.contains(searchText))
            .findFirst()
            .orElseThrow(
                () -> new AssertionError(this + " has no code block containing " + searchText)));
  }

  /** Returns the text outside the code blocks. */
  String getProse() {
    return CODE_BLOCK_PATTERN.matcher(text).replaceAll("");
  }

  @Override
  public String toString() {
    return PROJECT_ROOT.relativize(file).toString();
  }
}
