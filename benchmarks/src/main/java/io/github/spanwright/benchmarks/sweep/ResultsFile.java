package io.github.spanwright.benchmarks.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.text.InputFile;
import io.github.spanwright.datasets.text.IoErrorMessages;
import io.github.spanwright.datasets.text.JsonInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * An open results file: a header, then one JSON line for each completed trial. The file is
 * append-only; only a partially written last line is ever removed.
 */
final class ResultsFile implements AutoCloseable {
  private static final String FORMAT_PREFIX = "spanwright-results/";
  private static final String FORMAT = FORMAT_PREFIX + 1;
  private static final String HEADER_PREFIX = "{\"format\":\"" + FORMAT_PREFIX;
  private static final int HEADER_PROBE_BYTES = 200;
  private static final int MAX_FILE_BYTES = 2_000_000_000;
  private static final String RELEASE =
      Objects.requireNonNullElse(
          ResultsFile.class.getPackage().getImplementationVersion(), "unknown");

  private final Path path;
  private final Consumer<String> notices;

  /** Not a {@code FileChannel}, which an interrupt of one thread would close for all threads. */
  private final RandomAccessFile file;

  private ResultsFile(Path path, RandomAccessFile file, Consumer<String> notices) {
    this.path = path;
    this.file = file;
    this.notices = notices;
  }

  /** Opens the file, creating it if it does not exist. Call {@link #recoverRecords} next. */
  static ResultsFile open(Path path, Consumer<String> notices) {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new BadInputException(
          "results cannot be saved in '" + path + "'; specify a regular file");
    }
    try {
      return new ResultsFile(path, new RandomAccessFile(path.toFile(), "rw"), notices);
    } catch (IOException e) {
      throw new BadInputException("cannot write " + IoErrorMessages.describeCause(e), e);
    }
  }

  /** Locks the file, prepares it for appending, and returns its records. */
  List<ResultRecord> recoverRecords() {
    try {
      acquireLock();
      byte[] bytes = readContents();
      int length = findIntactLength(bytes);
      List<ResultRecord> records = length == 0 ? List.of() : parseRecords(bytes, length);
      if (length < bytes.length) {
        notices.accept(path + ": dropped a truncated last line");
        file.setLength(length);
      }
      file.seek(length);
      if (length == 0) {
        file.write(ResultRecord.encodeLine(ResultsFile::writeHeader));
      } else if (bytes[length - 1] != '\n') {
        file.write('\n');
      }
      return records;
    } catch (IOException e) {
      throw createWriteException(e);
    }
  }

  /**
   * Acquires the file lock, which the operating system releases when the process terminates for any
   * reason.
   */
  private void acquireLock() throws IOException {
    String inUseMessage = path + " is in use by a sweep that is still running";
    try {
      if (file.getChannel().tryLock() == null) {
        throw new BadInputException(inUseMessage);
      }
    } catch (OverlappingFileLockException e) {
      throw new BadInputException(inUseMessage, e);
    }
  }

  private byte[] readContents() throws IOException {
    String prefix = new String(readPrefix(Math.min(HEADER_PROBE_BYTES, file.length())), UTF_8);
    if (!HEADER_PREFIX.startsWith(prefix)
        && !prefix.replaceAll("[\\s\uFEFF]", "").startsWith(HEADER_PREFIX)) {
      throw new BadInputException(
          path + " is not a sweep results file and was not modified; specify another file with -o");
    } else if (file.length() > MAX_FILE_BYTES) {
      throw new BadInputException(path + " is larger than 2 GB; specify a new file with -o");
    }
    return readPrefix(file.length());
  }

  private byte[] readPrefix(long byteCount) throws IOException {
    byte[] bytes = new byte[(int) byteCount];
    file.seek(0);
    file.readFully(bytes);
    return bytes;
  }

  /**
   * Returns the length without a truncated last line. A killed process leaves a partial line; a
   * power failure may leave zero bytes instead.
   */
  private static int findIntactLength(byte[] bytes) {
    int lineStart = bytes.length;
    while (lineStart > 0 && bytes[lineStart - 1] != '\n') {
      lineStart--;
    }
    boolean mayBeRecord =
        lineStart < bytes.length && (bytes[lineStart] == '{' || bytes[lineStart] == 0);
    return mayBeRecord && !startsWithCompleteObject(bytes, lineStart) ? lineStart : bytes.length;
  }

  private static boolean startsWithCompleteObject(byte[] bytes, int lineStart) {
    try (JsonParser parser =
        new JsonFactory().createParser(bytes, lineStart, bytes.length - lineStart)) {
      parser.nextToken();
      return parser.skipChildren().hasToken(JsonToken.END_OBJECT);
    } catch (IOException e) {
      return false;
    }
  }

  private List<ResultRecord> parseRecords(byte[] bytes, int length) {
    return InputFile.read(
        path.toString(),
        new ByteArrayInputStream(bytes, 0, length),
        text -> JsonInput.read(text, this::readRecords));
  }

  private List<ResultRecord> readRecords(JsonInput json) throws IOException {
    JsonInput.Members header = json.readMembers("header", List.of("format", "release"));
    while (header.next()) {
      if (header.getKey().equals("format")) {
        json.requireFormat(FORMAT);
      }
    }
    List<ResultRecord> records = new ArrayList<>();
    while (json.nextDocument()) {
      records.add(ResultRecord.readRecord(json));
    }
    return records;
  }

  private static void writeHeader(JsonGenerator json) throws IOException {
    json.writeStringField("format", FORMAT);
    json.writeStringField("release", RELEASE);
  }

  /** Appends the record in a single write. A failed write closes the file. */
  synchronized void appendRecord(ResultRecord resultRecord) {
    try {
      file.write(ResultRecord.encodeLine(resultRecord::writeFields));
    } catch (IOException e) {
      close();
      throw createWriteException(e);
    }
  }

  @Override
  public synchronized void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw createWriteException(e);
    }
  }

  private UncheckedIOException createWriteException(IOException cause) {
    return new UncheckedIOException(
        "cannot write " + path + ": " + IoErrorMessages.describeCause(cause), cause);
  }
}
