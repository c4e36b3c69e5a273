package io.github.spanwright.benchmarks.sweep;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.text.IoErrorMessages;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** An input file of a sweep, with its SHA-256 digest at the start of the sweep. */
public record InputFileDigest(String path, String sha256) implements Serializable {
  static InputFileDigest of(Path file) {
    try (DigestInputStream digestStream =
        new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
      digestStream.transferTo(OutputStream.nullOutputStream());
      return new InputFileDigest(
          file.toAbsolutePath().toString(),
          HexFormat.of().formatHex(digestStream.getMessageDigest().digest()));
    } catch (IOException e) {
      throw new BadInputException(file + ": " + IoErrorMessages.describeCause(e), e);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }

  /** Throws if the file's digest has changed, so that no result is saved under a stale digest. */
  public void requireUnchanged() {
    if (!of(Path.of(path)).sha256.equals(sha256)) {
      throw new BadInputException(path + " changed while the sweep ran; run the sweep again");
    }
  }
}
