package io.github.spanwright.datasets.text;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Describes the cause of an I/O exception, which JDK messages often omit. */
public final class IoErrorMessages {
  private IoErrorMessages() {}

  public static String describeCause(IOException exception) {
    if (exception instanceof NoSuchFileException) {
      return "no such file or directory";
    } else if (exception instanceof AccessDeniedException) {
      return "permission denied";
    } else if (exception instanceof CharacterCodingException) {
      return "this is not UTF-8 text, but probably Windows-1252 or ISO-8859-1; save it as UTF-8, such as a spreadsheet's CSV UTF-8";
    } else if (exception instanceof EOFException) {
      return "the compressed data is truncated";
    }
    String reason =
        exception instanceof FileSystemException fileSystemException
            ? fileSystemException.getReason()
            : exception.getMessage();
    return reason == null ? exception.toString() : reason;
  }
}
