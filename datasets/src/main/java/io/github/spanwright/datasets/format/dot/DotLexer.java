package io.github.spanwright.datasets.format.dot;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.text.ErrorExcerpt;
import io.github.spanwright.datasets.text.InputLimits;
import io.github.spanwright.datasets.text.TokenLengthLimitingReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Splits a DOT file into ids and punctuation tokens, skipping whitespace and comments. */
final class DotLexer {
  private static final int END = -1;

  private final TokenLengthLimitingReader reader;
  private final char[] buffer = new char[1 << 13];
  private final StringBuilder tokenBuffer = new StringBuilder();
  private int position;
  private int limit;
  private int lookahead;
  private int lookaheadLineNumber = 1;
  private int lineNumber = 1;
  private TokenType tokenType = TokenType.PUNCTUATION;
  private String token = "";

  private enum TokenType {
    WORD,
    QUOTED,
    PUNCTUATION,
    END
  }

  DotLexer(TokenLengthLimitingReader reader) throws IOException {
    this.reader = reader;
    readCharacter();
  }

  int getLineNumber() {
    return lineNumber;
  }

  boolean isAtEnd() {
    return tokenType == TokenType.END;
  }

  /**
   * Returns whether the current token is the punctuation or keyword {@code expected}, ignoring
   * case.
   */
  boolean isToken(String expected) {
    return tokenType != TokenType.QUOTED && token.equalsIgnoreCase(expected);
  }

  boolean skipToken(String expected) throws IOException {
    boolean found = isToken(expected);
    if (found) {
      advanceToken();
    }
    return found;
  }

  void expectToken(String expected) throws IOException {
    if (!skipToken(expected)) {
      throw createUnexpectedTokenError("'" + expected + "'");
    }
  }

  String readId() throws IOException {
    if (tokenType != TokenType.WORD && tokenType != TokenType.QUOTED) {
      throw createUnexpectedTokenError("a name or a number");
    }
    StringBuilder id = new StringBuilder(token);
    for (advanceToken(); skipToken("+"); advanceToken()) {
      if (tokenType != TokenType.QUOTED) {
        throw createUnexpectedTokenError("a quoted string after '+'");
      }
      if (id.append(token).length() > InputLimits.MAX_TOKEN_LENGTH) {
        throw createError(InputLimits.formatLengthError(InputLimits.MAX_TOKEN_LENGTH));
      }
    }
    return id.toString();
  }

  BadInputException createUnexpectedTokenError(String expected) {
    return createError(
        "expected "
            + expected
            + ", but found "
            + (isAtEnd() ? "the end of the file" : ErrorExcerpt.of(token)));
  }

  BadInputException createError(@Nullable String message) {
    return new BadInputException("line " + lineNumber + ": " + message);
  }

  void advanceToken() throws IOException {
    skipWhitespaceAndComments();
    tokenBuffer.setLength(0);
    int firstCharacter = readCharacter();
    tokenType = TokenType.QUOTED;
    if (firstCharacter == END) {
      tokenType = TokenType.END;
    } else if (firstCharacter == '"') {
      scanQuotedString();
    } else if (firstCharacter == '<') {
      scanHtmlString();
    } else {
      scanUnquotedToken(firstCharacter);
    }
    token = tokenBuffer.toString();
  }

  private void scanUnquotedToken(int firstCharacter) throws IOException {
    tokenBuffer.append((char) firstCharacter);
    boolean isNegativeNumber = firstCharacter == '-' && isWordCharacter(lookahead);
    tokenType =
        isNegativeNumber || isWordCharacter(firstCharacter)
            ? TokenType.WORD
            : TokenType.PUNCTUATION;
    if (firstCharacter == '-' && (lookahead == '>' || lookahead == '-')) {
      tokenBuffer.append((char) readCharacter());
    }
    while (tokenType == TokenType.WORD && isWordCharacter(lookahead)) {
      tokenBuffer.append((char) readCharacter());
    }
  }

  private static boolean isWordCharacter(int character) {
    return character == '_'
        || character == '.'
        || character >= 128
        || Character.isLetterOrDigit(character);
  }

  /**
   * Scans a double-quoted string. A backslash escapes a quote, a line terminator or, as in label
   * text, a backslash.
   */
  private void scanQuotedString() throws IOException {
    for (int character = readRequiredCharacter("quote");
        character != '"';
        character = readRequiredCharacter("quote")) {
      if (character == '\\' && (lookahead == '\n' || lookahead == '\r')) {
        if (readCharacter() == '\r' && lookahead == '\n') {
          readCharacter();
        }
      } else {
        tokenBuffer.append(
            (char)
                (character == '\\' && (lookahead == '"' || lookahead == '\\')
                    ? readCharacter()
                    : character));
      }
    }
  }

  private void scanHtmlString() throws IOException {
    int depth = 1;
    for (int character = readRequiredCharacter("'<'");
        character != '>' || --depth > 0;
        character = readRequiredCharacter("'<'")) {
      depth += character == '<' ? 1 : 0;
      tokenBuffer.append((char) character);
    }
  }

  private void skipWhitespaceAndComments() throws IOException {
    for (lineNumber = lookaheadLineNumber; ; lineNumber = lookaheadLineNumber) {
      reader.resetTokenLength();
      if (Character.isWhitespace(lookahead)) {
        readCharacter();
      } else if (lookahead == '#' || lookahead == '/') {
        skipComment();
      } else {
        return;
      }
    }
  }

  private void skipComment() throws IOException {
    int commentType = readCharacter() == '#' ? '/' : readCharacter();
    if (commentType == '/') {
      while (lookahead != '\n' && lookahead != '\r' && lookahead != END) {
        readCharacter();
      }
    } else if (commentType == '*') {
      int previousCharacter = readRequiredCharacter("comment");
      while (previousCharacter != '*' || lookahead != '/') {
        previousCharacter = readRequiredCharacter("comment");
      }
      readCharacter();
    } else {
      throw createError("'/' does not start a comment; quote the name that contains it");
    }
  }

  private int readRequiredCharacter(String constructName) throws IOException {
    if (lookahead == END) {
      throw createError("the " + constructName + " that opens here is never closed");
    }
    return readCharacter();
  }

  private void refillBuffer() throws IOException {
    try {
      limit = Math.max(0, reader.read(buffer));
      position = 0;
    } catch (BadInputException e) {
      throw createError(e.getMessage());
    }
  }

  private int readCharacter() throws IOException {
    int consumedCharacter = lookahead;
    if (position == limit) {
      refillBuffer();
    }
    lookahead = position < limit ? buffer[position++] : END;
    if (consumedCharacter == '\n' || (consumedCharacter == '\r' && lookahead != '\n')) {
      lookaheadLineNumber++;
    }
    return consumedCharacter;
  }
}
