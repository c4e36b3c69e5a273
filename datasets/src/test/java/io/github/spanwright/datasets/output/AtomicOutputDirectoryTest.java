package io.github.spanwright.datasets.output;

import static io.github.spanwright.datasets.RejectionAssertions.assertRejected;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AtomicOutputDirectoryTest {
  @TempDir Path tempDirectory;

  private static void writeDirectory(Path path, String name) {
    AtomicOutputDirectory.write(
        path, directory -> directory.writeFile(name, out -> out.write("ours")));
  }

  @Test
  void replacesEmptyOrUnmodifiedDirectory() throws IOException {
    Path directory = Files.createDirectory(tempDirectory.resolve("plan"));
    writeDirectory(directory, "jobs/old");
    writeDirectory(Files.createSymbolicLink(tempDirectory.resolve("link"), directory), "new");
    assertThat(directory.resolve("new")).hasContent("ours");
    assertThat(directory.resolve("jobs")).doesNotExist();
    assertThat(tempDirectory.toFile().list()).containsExactlyInAnyOrder("plan", "link");
  }

  @ParameterizedTest
  @ValueSource(strings = {"jobs/old", "jobs/result", "notes"})
  void preservesModifiedDirectory(String name) throws IOException {
    Path directory = tempDirectory.resolve("plan");
    writeDirectory(directory, "jobs/old");
    Files.writeString(directory.resolve(name), "mine");
    assertRejected(() -> writeDirectory(directory, "new"), "files that would be lost");
    assertThat(directory.resolve(name)).hasContent("mine");
  }

  @Test
  void rejectsForeignOrMissingTarget() throws IOException {
    Path file = Files.writeString(tempDirectory.resolve("thesis"), "mine");
    assertRejected(() -> writeDirectory(tempDirectory, "new"), "files that would be lost");
    assertRejected(() -> writeDirectory(file, "new"), "is a file");
    assertRejected(
        () -> writeDirectory(tempDirectory.resolve("no/such"), "new"), "no such file or directory");
    assertThat(file).hasContent("mine");
  }

  @Test
  void preservesExistingDirectoryWhenWriteFails() {
    Path path = tempDirectory.resolve("plan");
    writeDirectory(path, "old");
    AtomicOutputDirectory.ContentWriter failingWriter =
        directory -> {
          directory.writeFile("new", out -> out.write("half"));
          throw new IOException("the disk is full");
        };
    assertRejected(() -> AtomicOutputDirectory.write(path, failingWriter), "the disk is full");
    assertThat(path.resolve("old")).hasContent("ours");
    assertThat(tempDirectory.toFile().list()).containsExactly("plan");
  }
}
