package io.github.spanwright.datasets.format.assembly;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;

/** Counts the import warnings of one input file by type. */
final class ImportWarnings {
  private final Map<ImportWarningType, Integer> counts = new EnumMap<>(ImportWarningType.class);

  void addWarnings(ImportWarningType warningType, int count) {
    if (count > 0) {
      counts.merge(warningType, count, Integer::sum);
    }
  }

  void addWarningIf(boolean condition, ImportWarningType warningType) {
    addWarnings(warningType, condition ? 1 : 0);
  }

  /** Reports one line for each warning type that occurred. */
  void reportWarnings(Consumer<String> notices) {
    counts.forEach((warningType, count) -> notices.accept(warningType.formatNotice(count)));
  }
}
