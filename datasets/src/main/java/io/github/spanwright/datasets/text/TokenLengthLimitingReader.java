package io.github.spanwright.datasets.text;

import io.github.spanwright.core.BadInputException;
import java.io.IOException;
import java.io.Reader;

/**
 * Limits the token length for a parser that would otherwise buffer an unterminated token until the
 * heap is exhausted.
 */
public final class TokenLengthLimitingReader extends Reader {
  /** The maximum read-ahead of any parser, in characters. */
  public static final int BUFFER_CHARS = 1 << 16;

  private final Reader delegate;
  private long tokenLength;

  public TokenLengthLimitingReader(InputFile file) {
    this(file.getReader());
  }

  public TokenLengthLimitingReader(Reader delegate) {
    this.delegate = delegate;
  }

  /** Resets the token length. Call whenever the parser returns a token. */
  public void resetTokenLength() {
    tokenLength = 0;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (tokenLength > InputLimits.MAX_TOKEN_LENGTH + BUFFER_CHARS) {
      throw new BadInputException(InputLimits.formatLengthError(InputLimits.MAX_TOKEN_LENGTH));
    }
    int readCount = delegate.read(buffer, offset, length);
    tokenLength += readCount;
    return readCount;
  }

  /** Does nothing; {@link InputFile} closes the file. */
  @Override
  public void close() {}
}
