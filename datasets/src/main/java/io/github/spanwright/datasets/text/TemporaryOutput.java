package io.github.spanwright.datasets.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A hidden sibling path at which an output is prepared. Anything left at the path is deleted on
 * close or on JVM shutdown, including after Ctrl-C. A killed process releases its lock on an
 * associated lock file, and the next output to that directory deletes both.
 *
 * <p>Ctrl-C does not stop the writing thread during cleanup. Each operation that creates or moves a
 * file must therefore use {@link #runGuarded}: it either completes before the cleanup or never
 * starts.
 */
public final class TemporaryOutput implements Closeable {
  private static final String PREFIX = ".spanwright-";
  private static final String LOCK_SUFFIX = ".lock";

  /**
   * Identifies this process's lock files, which are skipped because closing any channel of a file
   * releases the process's lock.
   */
  private static final String PROCESS_PREFIX = PREFIX + UUID.randomUUID() + "-";

  private static final AtomicInteger OUTPUT_COUNT = new AtomicInteger();

  private final Path path;
  private final Path lockPath;
  private final FileChannel lockChannel;
  private final Thread shutdownHook = new Thread(this::cleanUpOnShutdown);
  private boolean isCleanedUp;

  /** A change to the file system. */
  @FunctionalInterface
  public interface FileOperation<T> {
    T execute() throws IOException;
  }

  private TemporaryOutput(Path path) throws IOException {
    this.path = path;
    lockPath = path.resolveSibling(path.getFileName() + LOCK_SUFFIX);
    lockChannel =
        FileChannel.open(lockPath, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    try {
      if (lockChannel.tryLock() == null) {
        Files.deleteIfExists(lockPath);
      }
    } catch (IOException e) {
      // The file system does not support locks. Without a lock file, no other process deletes the
      // output.
      Files.deleteIfExists(lockPath);
    }
  }

  /** Reserves a sibling path of {@code output} that does not exist yet. */
  public static TemporaryOutput createSibling(Path output) throws IOException {
    deleteAbandoned(output.toAbsolutePath().resolveSibling("."));
    TemporaryOutput temporaryOutput = new TemporaryOutput(createHiddenSiblingPath(output));
    runUnlessShuttingDown(() -> Runtime.getRuntime().addShutdownHook(temporaryOutput.shutdownHook));
    return temporaryOutput;
  }

  public static Path createHiddenSiblingPath(Path output) {
    return output.resolveSibling(PROCESS_PREFIX + OUTPUT_COUNT.incrementAndGet() + ".tmp");
  }

  private static void deleteAbandoned(Path directory) {
    try (DirectoryStream<Path> lockFiles =
        Files.newDirectoryStream(directory, PREFIX + "*.tmp" + LOCK_SUFFIX)) {
      for (Path lockFile : lockFiles) {
        String name = lockFile.getFileName().toString();
        if (!name.startsWith(PROCESS_PREFIX)) {
          deleteIfUnlocked(
              lockFile,
              lockFile.resolveSibling(name.substring(0, name.length() - LOCK_SUFFIX.length())));
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // The directory may be writable without being listable.
    }
  }

  private static synchronized void deleteIfUnlocked(Path lockFile, Path abandonedOutput) {
    try (FileChannel channel =
        FileChannel.open(lockFile, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
      if (channel.tryLock() != null) {
        deleteRecursively(abandonedOutput);
        Files.delete(lockFile);
      }
    } catch (IOException e) {
      // The lock file belongs to another user, or another process has just deleted it.
    }
  }

  public Path getPath() {
    return path;
  }

  public synchronized <T> T runGuarded(FileOperation<T> operation) throws IOException {
    if (isCleanedUp) {
      throw new InterruptedIOException("interrupted");
    }
    return operation.execute();
  }

  @Override
  public void close() throws IOException {
    try {
      cleanUp();
    } finally {
      runUnlessShuttingDown(() -> Runtime.getRuntime().removeShutdownHook(shutdownHook));
    }
  }

  private synchronized void cleanUp() throws IOException {
    isCleanedUp = true;
    try (lockChannel) {
      deleteRecursively(path);
    }
    Files.deleteIfExists(lockPath);
  }

  private void cleanUpOnShutdown() {
    try {
      cleanUp();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void runUnlessShuttingDown(Runnable hookUpdate) {
    try {
      hookUpdate.run();
    } catch (IllegalStateException e) {
      // Shutdown is already in progress, and the caller may be a shutdown hook.
    }
  }

  /** Deletes a file, or a directory with all of its contents. */
  public static void deleteRecursively(Path path) throws IOException {
    if (Files.exists(path)) {
      for (Path entry : listDeepestFirst(path)) {
        Files.delete(entry);
      }
    }
  }

  public static List<Path> listDeepestFirst(Path directory) throws IOException {
    try (Stream<Path> entries = Files.walk(directory)) {
      return entries.sorted(Comparator.reverseOrder()).toList();
    }
  }
}
