package io.github.spanwright.datasets.format.pegasus;

import java.io.IOException;
import java.io.Reader;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces each {@code ${NAME}} in a workflow with the environment variable, before parsing, as the
 * Pegasus planner does. A preceding backslash escapes it, and comments are left unchanged.
 */
final class VariableExpandingReader extends Reader {
  private static final int CHUNK_LENGTH = 1 << 14;
  private static final Pattern REFERENCE =
      Pattern.compile(
          "(?m)^[ \\t]*+#.*|<!--(?s:.{0,4000}?)-->|(\\\\\\$\\{)|\\$\\{([^}\\s]{1,200})}");

  private final Reader source;
  private final Map<String, String> environment;
  private final Set<String> expandedNames = new TreeSet<>();
  private final char[] buffer = new char[2 * CHUNK_LENGTH];
  private String chunk = "";
  private int position;
  private long chunkLineNumber = 1;

  VariableExpandingReader(Reader source, Map<String, String> environment) {
    this.source = source;
    this.environment = environment;
  }

  /** Reports the names, but never the values, of the variables that were expanded. */
  void reportExpansions(Consumer<String> notices) {
    if (!expandedNames.isEmpty()) {
      notices.accept("variables taken from the environment: " + String.join(", ", expandedNames));
    }
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    while (position == chunk.length()) {
      String text = readChunk();
      if (text.isEmpty()) {
        return -1;
      }
      chunk = text.contains("${") ? expandReferences(text) : text;
      chunkLineNumber += countLineEnds(text, text.length());
      position = 0;
    }
    int characterCount = Math.min(length, chunk.length() - position);
    chunk.getChars(position, position + characterCount, target, offset);
    position += characterCount;
    return characterCount;
  }

  /**
   * Reads up to a line end or, in a very long line, a space or a closing bracket, so that no
   * reference is split.
   */
  private String readChunk() throws IOException {
    int length = Math.max(0, source.read(buffer, 0, CHUNK_LENGTH));
    while (length > 0
        && length < buffer.length
        && (length < 3 * CHUNK_LENGTH / 2 ? "\n" : "\n >}").indexOf(buffer[length - 1]) < 0) {
      int nextCharacter = source.read();
      if (nextCharacter < 0) {
        break;
      }
      buffer[length++] = (char) nextCharacter;
    }
    return new String(buffer, 0, length);
  }

  private String expandReferences(String text) throws IOException {
    StringBuilder expanded = new StringBuilder();
    Matcher reference = REFERENCE.matcher(text);
    while (reference.find()) {
      String name = reference.group(2);
      String value =
          name == null
              ? reference.group(1) == null ? reference.group() : "${"
              : environment.get(name);
      if (value == null) {
        throw new IOException(
            "line %d: Pegasus replaces ${%s} with an environment variable, which is not set; set it, or write \\${ for the literal text"
                .formatted(chunkLineNumber + countLineEnds(text, reference.start()), name));
      } else if (name != null) {
        expandedNames.add(name);
      }
      reference.appendReplacement(expanded, Matcher.quoteReplacement(value));
    }
    return reference.appendTail(expanded).toString();
  }

  private static int countLineEnds(String text, int endIndex) {
    int lineEndCount = 0;
    for (int i = text.indexOf('\n'); i >= 0 && i < endIndex; i = text.indexOf('\n', i + 1)) {
      lineEndCount++;
    }
    return lineEndCount;
  }

  /** Does nothing; the caller closes the source. */
  @Override
  public void close() {}
}
