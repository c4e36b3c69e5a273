package io.github.spanwright.datasets.format;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.text.IoErrorMessages;
import io.github.spanwright.datasets.text.TemporaryOutput;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes UTF-8 text files atomically. */
public final class OutputFile {
  private static final int MAX_LINK_COUNT = 40;

  /**
   * The directories in which Unix systems list a process's open file descriptors, such as the
   * target of /dev/stdout.
   */
  private static final Pattern DESCRIPTOR_DIRECTORY =
      Pattern.compile("/dev/fd|/proc/" + ProcessHandle.current().pid() + "/fd");

  private static final Map<String, FileDescriptor> STANDARD_STREAMS =
      Map.of("1", FileDescriptor.out, "2", FileDescriptor.err);

  private OutputFile() {}

  /** Produces the contents of a file. */
  @FunctionalInterface
  public interface Text {
    /**
     * Writes the contents to {@code out}.
     *
     * @param out the destination, which is left open
     * @throws IOException if {@code out} fails
     */
    void writeTo(Writer out) throws IOException;
  }

  /**
   * Writes a temporary file in the same directory, then renames it atomically. A replaced file
   * keeps its permissions, and a symbolic link keeps pointing to it. A pipe, a device or an open
   * descriptor such as {@code /dev/stdout} cannot be replaced and is appended to instead.
   *
   * @param text produces the contents
   * @param path the file
   * @throws BadInputException if the file cannot be written
   */
  public static void write(Path path, Text text) {
    try {
      Path target = followLinks(path.toAbsolutePath());
      FileDescriptor standardStream =
          isDescriptor(target) ? STANDARD_STREAMS.get(String.valueOf(target.getFileName())) : null;
      if (standardStream != null) {
        // A reopened descriptor would have a separate file offset, so other output could overwrite
        // this output.
        Writer out =
            new OutputStreamWriter(new FileOutputStream(standardStream), StandardCharsets.UTF_8);
        text.writeTo(out);
        out.flush();
      } else if (isDescriptor(target) || (Files.exists(target) && !Files.isRegularFile(target))) {
        try (Writer out = Files.newBufferedWriter(target, StandardOpenOption.APPEND)) {
          text.writeTo(out);
        }
      } else {
        replaceAtomically(target, text);
      }
    } catch (IOException e) {
      throw new BadInputException(
          "cannot write " + path + ": " + IoErrorMessages.describeCause(e), e);
    }
  }

  /**
   * Resolves symbolic links. Unlike {@link Path#toRealPath}, this accepts a target that does not
   * exist yet.
   */
  private static Path followLinks(Path path) throws IOException {
    Path target = path;
    for (int linkCount = 0; Files.isSymbolicLink(target) && !isDescriptor(target); linkCount++) {
      if (linkCount == MAX_LINK_COUNT) {
        throw new FileSystemException(path.toString(), null, "its symbolic links form a loop");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  private static boolean isDescriptor(Path path) throws IOException {
    Path directory = path.getParent();
    return directory != null
        && DESCRIPTOR_DIRECTORY.matcher(directory.toRealPath().toString()).matches();
  }

  private static void replaceAtomically(Path target, Text text) throws IOException {
    boolean exists = Files.exists(target);
    if (exists && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    try (TemporaryOutput temporaryOutput = TemporaryOutput.createSibling(target)) {
      // Avoid createTempFile, which would make a new file readable only by its owner.
      Path temporaryPath = temporaryOutput.getPath();
      try (Writer out =
          temporaryOutput.runGuarded(
              () -> Files.newBufferedWriter(temporaryPath, StandardOpenOption.CREATE_NEW))) {
        if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(temporaryPath, Files.getPosixFilePermissions(target));
        }
        text.writeTo(out);
      }
      temporaryOutput.runGuarded(
          () -> Files.move(temporaryPath, target, StandardCopyOption.ATOMIC_MOVE));
    }
  }
}
