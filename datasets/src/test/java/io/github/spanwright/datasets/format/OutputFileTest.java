package io.github.spanwright.datasets.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.datasets.RejectionAssertions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  @TempDir Path tempDirectory;

  @Test
  void failedWritePreservesFileAndRemovesTemporaryFiles() throws IOException {
    Path file = Files.writeString(tempDirectory.resolve("out"), "old");
    OutputFile.Text failingText =
        out -> {
          out.write("half");
          out.flush();
          throw new IOException("No space left on device");
        };
    RejectionAssertions.assertRejected(
        () -> OutputFile.write(file, failingText), "cannot write " + file, "No space left");
    assertThat(file).hasContent("old");
    assertThat(tempDirectory.toFile().list()).containsExactly("out");
  }

  @Test
  void reportsUnwritablePath() {
    RejectionAssertions.assertRejected(
        () -> OutputFile.write(tempDirectory.resolve("no/out"), out -> {}),
        "no such file or directory");
    RejectionAssertions.assertRejected(
        () -> OutputFile.write(tempDirectory, out -> {}), "cannot write " + tempDirectory);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void usesDefaultPermissionsAndPreservesExistingPermissions() throws IOException {
    Path file = tempDirectory.resolve("out");
    OutputFile.write(file, out -> out.write("first"));
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(Files.getPosixFilePermissions(Files.createFile(tempDirectory.resolve("plain"))));

    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    OutputFile.write(file, out -> out.write("second"));
    assertThat(file).hasContent("second");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void followsDanglingLinkAndRejectsLinkLoop() throws IOException {
    Path link = Files.createSymbolicLink(tempDirectory.resolve("link"), Path.of("real"));
    Path loop = Files.createSymbolicLink(tempDirectory.resolve("loop"), Path.of("loop"));
    OutputFile.write(link, out -> out.write("text"));

    assertThat(link).isSymbolicLink();
    assertThat(tempDirectory.resolve("real")).hasContent("text");
    RejectionAssertions.assertRejected(() -> OutputFile.write(loop, out -> {}), "form a loop");
  }
}
