package io.github.spanwright.datasets.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemporaryOutputTest {
  @Test
  void rejectsOperationsAfterClose(@TempDir Path tempDirectory) throws IOException {
    TemporaryOutput temporaryOutput = TemporaryOutput.createSibling(tempDirectory.resolve("plan"));
    Path nestedDirectory = temporaryOutput.getPath().resolve("a/b");
    temporaryOutput.runGuarded(() -> Files.createDirectories(nestedDirectory));
    temporaryOutput.close();
    assertThatIOException()
        .isThrownBy(
            () -> temporaryOutput.runGuarded(() -> Files.createDirectories(nestedDirectory)));
    assertThat(tempDirectory).isEmptyDirectory();
  }
}
