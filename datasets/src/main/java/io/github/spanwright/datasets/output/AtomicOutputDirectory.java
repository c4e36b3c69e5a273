package io.github.spanwright.datasets.output;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.format.OutputFile;
import io.github.spanwright.datasets.text.IoErrorMessages;
import io.github.spanwright.datasets.text.TemporaryOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/**
 * Writes a directory atomically. It replaces only an empty directory, or one that this class wrote
 * and whose stored checksum shows that it is unmodified.
 */
public final class AtomicOutputDirectory {
  private static final String CHECKSUM_FILE_NAME = ".spanwright-seal";
  private static final String CHECKSUM_PREFIX = "spanwright-folder/1 ";

  private final TemporaryOutput temporaryOutput;

  /** Writes the content of a directory. */
  @FunctionalInterface
  public interface ContentWriter {
    void writeContent(AtomicOutputDirectory directory) throws IOException;
  }

  private AtomicOutputDirectory(TemporaryOutput temporaryOutput) {
    this.temporaryOutput = temporaryOutput;
  }

  /** Rejects a path at which writing a directory would fail or destroy existing files. */
  public static void checkWritable(Path path) {
    try {
      resolveReplaceableTarget(path);
    } catch (IOException e) {
      throw createWriteException(path, e);
    }
  }

  public static void write(Path path, ContentWriter contentWriter) {
    try (TemporaryOutput temporaryOutput =
        TemporaryOutput.createSibling(resolveReplaceableTarget(path))) {
      temporaryOutput.runGuarded(() -> Files.createDirectory(temporaryOutput.getPath()));
      AtomicOutputDirectory directory = new AtomicOutputDirectory(temporaryOutput);
      contentWriter.writeContent(directory);
      String checksum =
          temporaryOutput.runGuarded(() -> computeChecksum(temporaryOutput.getPath()));
      directory.writeFile(CHECKSUM_FILE_NAME, out -> out.write(checksum));
      // Check again, because a run may have started in the existing directory since the first
      // check.
      Path target = resolveReplaceableTarget(path);
      temporaryOutput.runGuarded(() -> replaceDirectory(target, temporaryOutput.getPath()));
    } catch (IOException e) {
      throw createWriteException(path, e);
    }
  }

  public void writeFile(String name, OutputFile.Text text) throws IOException {
    int slashIndex = name.lastIndexOf('/');
    if (slashIndex >= 0) {
      createDirectory(name.substring(0, slashIndex));
    }
    Path file = temporaryOutput.getPath().resolve(name);
    try (Writer out =
        temporaryOutput.runGuarded(
            () -> Files.newBufferedWriter(file, StandardOpenOption.CREATE_NEW))) {
      text.writeTo(out);
    }
  }

  /** Writes a file and makes it executable. */
  public void writeExecutable(String name, OutputFile.Text text) throws IOException {
    writeFile(name, text);
    if (!temporaryOutput.runGuarded(
        () -> temporaryOutput.getPath().resolve(name).toFile().setExecutable(true, false))) {
      throw new IOException("its scripts cannot be made executable");
    }
  }

  public void createDirectory(String name) throws IOException {
    temporaryOutput.runGuarded(
        () -> Files.createDirectories(temporaryOutput.getPath().resolve(name)));
  }

  /** Returns the target path with symbolic links resolved, or throws if it must not be replaced. */
  private static Path resolveReplaceableTarget(Path path) throws IOException {
    if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      Path absolute = path.toAbsolutePath();
      return absolute.resolveSibling(".").toRealPath().resolve(absolute.getFileName());
    }
    Path target = path.toRealPath();
    if (!Files.isDirectory(target)) {
      throw new BadInputException("the output '" + path + "' is a file; name a new directory");
    } else if (Path.of("").toRealPath().startsWith(target)) {
      throw new BadInputException(
          "the output '" + path + "' contains the working directory; name a new directory");
    } else if (!isEmpty(target) && !hasValidChecksum(target)) {
      throw new BadInputException(
          "the directory '%s' contains files that would be lost; name a new directory, or remove this one"
              .formatted(path));
    }
    return target;
  }

  private static boolean isEmpty(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.findAny().isEmpty();
    }
  }

  private static boolean hasValidChecksum(Path directory) throws IOException {
    Path checksumFile = directory.resolve(CHECKSUM_FILE_NAME);
    return Files.isRegularFile(checksumFile)
        && Files.readString(checksumFile).equals(computeChecksum(directory));
  }

  /**
   * Returns a checksum of the names and contents of all entries of the directory, except the
   * checksum file.
   */
  private static String computeChecksum(Path directory) throws IOException {
    CRC32 crc = new CRC32();
    OutputStream sink = new CheckedOutputStream(OutputStream.nullOutputStream(), crc);
    long byteCount = 0;
    List<Path> entries =
        TemporaryOutput.listDeepestFirst(directory).stream()
            .filter(entry -> !entry.equals(directory.resolve(CHECKSUM_FILE_NAME)))
            .toList();
    for (Path entry : entries) {
      crc.update((directory.relativize(entry) + "\0").getBytes(StandardCharsets.UTF_8));
      if (Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
        byteCount += Files.copy(entry, sink);
      }
    }
    return CHECKSUM_PREFIX + entries.size() + " " + byteCount + " " + crc.getValue() + "\n";
  }

  private static Path replaceDirectory(Path target, Path temporaryPath) throws IOException {
    if (!Files.exists(target)) {
      return Files.move(temporaryPath, target, StandardCopyOption.ATOMIC_MOVE);
    }
    if (Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(temporaryPath, Files.getPosixFilePermissions(target));
    }
    Path backupPath =
        Files.move(
            target,
            TemporaryOutput.createHiddenSiblingPath(target),
            StandardCopyOption.ATOMIC_MOVE);
    try {
      Files.move(temporaryPath, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Files.move(backupPath, target);
      throw e;
    }
    TemporaryOutput.deleteRecursively(backupPath);
    return target;
  }

  private static BadInputException createWriteException(Path path, IOException cause) {
    return new BadInputException(
        "cannot write " + path + ": " + IoErrorMessages.describeCause(cause), cause);
  }
}
