package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * The state of a local page after headless Chromium has loaded it.
 *
 * @param dom the serialized DOM
 * @param consoleMessages script errors, and requests blocked by the page's content security policy
 */
record LoadedPage(String dom, List<String> consoleMessages) {
  /** System property that specifies the Chromium executable and enables the browser tests. */
  static final String CHROMIUM_PROPERTY = "spanwright.chromium";

  static LoadedPage loadPage(Path page) throws IOException, InterruptedException {
    Path directory = Files.createTempDirectory(page.getParent(), "chromium");
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty(CHROMIUM_PROPERTY),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + directory.resolve("profile"),
                "--enable-logging=stderr",
                "--dump-dom"));
    if (System.getProperty("user.name").equals("root")) {
      // Chromium requires this flag when run as root.
      command.add("--no-sandbox");
    }
    command.add(page.toUri().toString());
    Path domFile = directory.resolve("dom");
    Path logFile = directory.resolve("log");
    Process chromium =
        new ProcessBuilder(command)
            .redirectOutput(domFile.toFile())
            .redirectError(logFile.toFile())
            .start();
    try {
      assertThat(chromium.waitFor(3, TimeUnit.MINUTES))
          .as("Chromium exited within 3 minutes")
          .isTrue();
    } finally {
      chromium.destroyForcibly();
    }
    assertThat(chromium.exitValue()).as(Files.readString(logFile)).isZero();
    return new LoadedPage(
        Files.readString(domFile),
        Files.readAllLines(logFile).stream().filter(line -> line.contains(":CONSOLE")).toList());
  }

  /** Returns the values that {@code use-everything.js} recorded under {@code category}. */
  List<String> getRecordedOutputs(String category) {
    return Pattern.compile("<output class=\"" + category + "\">([^<]*)</output>")
        .matcher(dom)
        .results()
        .map(match -> URLDecoder.decode(match.group(1), StandardCharsets.UTF_8))
        .toList();
  }
}
