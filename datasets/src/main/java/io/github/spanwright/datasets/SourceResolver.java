package io.github.spanwright.datasets;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.text.NameSuggestions;
import io.github.spanwright.core.naming.Registry;
import io.github.spanwright.datasets.text.InputFile;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Determines whether a source string is a name in a registry or a file path. */
final class SourceResolver {
  private static final Pattern PATH_CHARACTER = Pattern.compile("[/\\\\.]");

  private SourceResolver() {}

  /**
   * Returns the path that {@code source} denotes, or empty if it is a name in {@code registry},
   * which takes precedence.
   */
  static Optional<Path> resolveFile(String source, Registry<?> registry) {
    String name = source.split("\\[", 2)[0].strip().toLowerCase(Locale.ROOT);
    if (registry.findEntry(name).isPresent()) {
      return Optional.empty();
    }
    Path path = parsePath(source);
    if (!source.isEmpty()
        && (source.equals(InputFile.STANDARD_INPUT)
            || Files.exists(path)
            || PATH_CHARACTER.matcher(name).find())) {
      return Optional.of(path);
    }
    throw new BadInputException(
        "there is no "
            + registry.kind()
            + " or file named '"
            + source
            + "'"
            + NameSuggestions.formatSuggestion(name, registry.getNames()));
  }

  private static Path parsePath(String source) {
    try {
      return Path.of(source);
    } catch (InvalidPathException e) {
      throw new BadInputException("'" + source + "' is not a valid file name: " + e.getReason(), e);
    }
  }
}
