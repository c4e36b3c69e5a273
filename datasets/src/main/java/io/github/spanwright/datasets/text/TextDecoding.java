package io.github.spanwright.datasets.text;

import io.github.spanwright.core.BadInputException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * Decodes the bytes of an input file to text, or rejects an unsupported format with a message that
 * names it.
 */
final class TextDecoding {
  private static final int PREFIX_BYTE_COUNT = 200;
  private static final String GZIP_SIGNATURE = "1f8b";
  private static final Pattern XML_ENCODING =
      Pattern.compile("<\\?xml[^>]*encoding\\s*=\\s*[\"']([\\w.:-]+)");

  /** Each pattern matches the first bytes, in hexadecimal, of a format that is not read. */
  private static final Map<String, String> UNSUPPORTED_SIGNATURES =
      Map.of(
          "504b0304.*",
              "an .xlsx or .ods spreadsheet, or another ZIP archive; save the table as CSV",
          "d0cf11e0.*", "an .xls spreadsheet; save the table as CSV",
          "(fffe0000|0000feff).*", "UTF-32 text; save it as UTF-8",
          "([0-7].00[0-7].00|00[0-7].00[0-7].).*",
              "UTF-16 text without a byte order mark; save it as UTF-8",
          "(425a683.3141|fd377a58|28b52ffd).*",
              "compressed with bzip2, xz or zstd; decompress it, or use gzip");

  private TextDecoding() {}

  /**
   * Reads UTF-8, UTF-16 with a byte order mark, or XML in its declared encoding; any may be
   * gzipped.
   */
  static BufferedReader openReader(InputStream source) throws IOException {
    InputStream bytes = new BufferedInputStream(source);
    if (HexFormat.of().formatHex(peekPrefix(bytes)).startsWith(GZIP_SIGNATURE)) {
      bytes = new BufferedInputStream(new GZIPInputStream(bytes));
    }
    return new BufferedReader(
        new InputStreamReader(bytes, selectCharset(peekPrefix(bytes)).newDecoder()));
  }

  private static byte[] peekPrefix(InputStream bytes) throws IOException {
    bytes.mark(PREFIX_BYTE_COUNT);
    byte[] prefix = bytes.readNBytes(PREFIX_BYTE_COUNT);
    bytes.reset();
    return prefix;
  }

  private static Charset selectCharset(byte[] prefix) {
    String signature = HexFormat.of().formatHex(prefix);
    UNSUPPORTED_SIGNATURES.forEach(
        (pattern, description) -> {
          if (signature.matches(pattern)) {
            throw new BadInputException("the file is " + description);
          }
        });
    if (signature.startsWith("fffe") || signature.startsWith("feff")) {
      return StandardCharsets.UTF_16;
    }
    Matcher declaration = XML_ENCODING.matcher(new String(prefix, StandardCharsets.ISO_8859_1));
    try {
      return declaration.lookingAt()
          ? Charset.forName(declaration.group(1))
          : StandardCharsets.UTF_8;
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "the declared encoding '" + declaration.group(1) + "' is not supported; save it as UTF-8",
          e);
    }
  }
}
