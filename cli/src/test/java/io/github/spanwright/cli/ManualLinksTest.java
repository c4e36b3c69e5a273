package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualLinksTest {
  @ParameterizedTest
  @MethodSource("io.github.spanwright.cli.ManualPage#listAll")
  void relativeLinksAndAnchorsResolve(ManualPage page) {
    assertThat(findRelativeLinks(page).stream().filter(link -> !isResolvable(page, link)))
        .as("the broken links of %s", page)
        .isEmpty();
  }

  @Test
  void commandLinePageListsAllCommands() {
    assertThat(
            ManualPage.findMatches(
                "(?m)^\\| `([a-z]+)", ManualPage.readByName("command-line").getProse()))
        .containsAll(Main.createParser().getSubcommands().keySet());
  }

  @Test
  void everyPageIsLinkedFromAnother() throws IOException {
    List<ManualPage> pages = ManualPage.listAll();
    List<Path> linkedFiles =
        pages.stream()
            .flatMap(
                page ->
                    findRelativeLinks(page).stream()
                        .map(link -> resolveTargetFile(page, link))
                        .filter(file -> !file.equals(page.file())))
            .toList();
    assertThat(pages.stream().filter(page -> !linkedFiles.contains(page.file())))
        .allMatch(page -> page.file().endsWith("README.md"));
  }

  private static List<String> findRelativeLinks(ManualPage page) {
    return ManualPage.findMatches(
        "]\\((?!\\w+:)([^)\\s]+)\\)", page.getProse().replaceAll("`[^`\n]*`", ""));
  }

  private static Path resolveTargetFile(ManualPage page, String link) {
    String path = link.replaceFirst("#.*", "");
    return path.isEmpty() ? page.file() : page.file().resolveSibling(path).normalize();
  }

  private static boolean isResolvable(ManualPage page, String link) {
    Path file = resolveTargetFile(page, link);
    int fragmentIndex = link.indexOf('#');
    return Files.exists(file)
        && (fragmentIndex < 0
            || !ManualPage.isPage(file)
            || computeAnchors(ManualPage.readFile(file))
                .contains(link.substring(fragmentIndex + 1)));
  }

  /** Returns the anchors that GitHub generates from the page's headings. */
  private static List<String> computeAnchors(ManualPage page) {
    return ManualPage.findMatches("(?m)^#+ (.*)", page.getProse()).stream()
        .map(heading -> heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N} _-]", ""))
        .map(heading -> heading.replace(' ', '-'))
        .toList();
  }
}
