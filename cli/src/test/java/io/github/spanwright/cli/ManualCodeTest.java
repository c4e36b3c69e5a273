package io.github.spanwright.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles the Java blocks of each current and released manual page as one program, in which a
 * block can use or shadow the declarations of earlier blocks. If a page's {@code println}
 * statements have trailing comments, also runs the program and expects those comments as output.
 */
class ManualCodeTest {
  private static final String EXPECTED_OUTPUT_REGEX = "System\\.out\\.print[^;]*; +// (.*)";

  /** The fields and records declare the symbols that the pages use without defining them. */
  private static final String PROGRAM_TEMPLATE =
      """
      %s
      import io.github.spanwright.heuristics.embed.Plan;
      import java.nio.file.Path;
      import java.time.Duration;
      import java.util.*;
      import java.util.stream.*;
      import org.jgrapht.Graph;
      import org.jgrapht.graph.DefaultWeightedEdge;

      public class %s {
        record Step(String name, double seconds) {}
        record Pipe(long bytes) {}
        static Graph<Step, Pipe> graph;
        static Problem problem;
        static Schedule plan, schedule;

        public static void run() throws Exception {
      %s
        }
      }
      """;

  @TempDir private static Path directory;

  @BeforeAll
  static void compileAllBlocks() throws IOException {
    String imports = generateImports();
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8"));
    for (ManualPage page : listCurrentAndReleasedPages()) {
      List<String> blocks = page.getCodeBlocks("java");
      String nestedBlocks =
          String.join("new Object() { void next() throws Exception {\n", blocks)
              + "} }.next();".repeat(Math.max(0, blocks.size() - 1));
      String program = PROGRAM_TEMPLATE.formatted(imports, toClassName(page), nestedBlocks);
      Path source = directory.resolve(toClassName(page) + ".java");
      if (!blocks.isEmpty()) {
        arguments.add(Files.writeString(source, program).toString());
      }
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int exitCode =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, arguments.toArray(String[]::new));
    assertThat(exitCode).as(errors.toString(UTF_8)).isZero();
  }

  private static List<ManualPage> listCurrentAndReleasedPages() throws IOException {
    try (Stream<Path> releasedFiles = Files.list(Path.of("src/test/resources/released/manual"))) {
      return Stream.concat(
              ManualPage.listAll().stream(),
              releasedFiles.sorted().map(Path::toAbsolutePath).map(ManualPage::readFile))
          .toList();
    }
  }

  static Stream<ManualPage> listPagesWithExpectedOutput() throws IOException {
    return listCurrentAndReleasedPages().stream()
        .filter(page -> !extractExpectedOutput(page).isEmpty());
  }

  @ParameterizedTest
  @MethodSource("listPagesWithExpectedOutput")
  void outputMatchesTrailingComments(ManualPage page) throws Exception {
    ByteArrayOutputStream capturedOutput = new ByteArrayOutputStream();
    PrintStream originalStdout = System.out;
    URL[] classPathUrls = {directory.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(classPathUrls, getClass().getClassLoader())) {
      System.setOut(new PrintStream(capturedOutput, true, UTF_8));
      loader.loadClass(toClassName(page)).getMethod("run").invoke(null);
    } finally {
      System.setOut(originalStdout);
    }
    assertThat(capturedOutput.toString(UTF_8).lines())
        .as("%s", page)
        .containsSubsequence(extractExpectedOutput(page));
  }

  private static List<String> extractExpectedOutput(ManualPage page) {
    return ManualPage.findMatches(
        EXPECTED_OUTPUT_REGEX, String.join("", page.getCodeBlocks("java")));
  }

  private static String toClassName(ManualPage page) {
    return page.toString().replaceAll("\\W", "_");
  }

  /** Returns wildcard import statements for every library package. */
  private static String generateImports() throws IOException {
    try (Stream<Path> files =
        Files.find(Path.of(".."), 12, (file, unused) -> isLibraryPackageInfo(file))) {
      return files
          .map(file -> file.getParent().toString().replaceAll("[/\\\\]", "."))
          .map(name -> "import " + name.substring(name.indexOf("io.github")) + ".*;")
          .collect(joining(" "));
    }
  }

  private static boolean isLibraryPackageInfo(Path file) {
    return file.endsWith("package-info.java")
        && file.getName(1).toString().matches("core|heuristics|simulation|datasets|benchmarks")
        && file.subpath(2, 4).equals(Path.of("src", "main"));
  }
}
