package io.github.spanwright.datasets.format.tasktable;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.text.NameSuggestions;
import io.github.spanwright.datasets.text.ErrorExcerpt;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The user's mapping from headings to columns, such as {@code
 * id=Step,runtime(min)=Dauer,ignore=cpu_time}.
 *
 * @param columnsByHeading the column name, with an optional unit, for each normalized heading
 */
public record ColumnMapping(Map<String, String> columnsByHeading) {
  public static final ColumnMapping NONE = new ColumnMapping(Map.of());

  /** The column name that marks a heading as not to be read. */
  static final String IGNORE = "ignore";

  /** Parses {@code COLUMN=HEADING,...}; a pair may also be reversed if that is unambiguous. */
  public static ColumnMapping parse(String specification) {
    Map<String, String> columnsByHeading = new LinkedHashMap<>();
    for (String pair : specification.isBlank() ? new String[0] : specification.split(",", -1)) {
      String[] sides = pair.strip().split("\\s*=\\s*", 2);
      if (sides.length < 2) {
        throw new BadInputException(
            "--columns takes COLUMN=HEADING pairs, as in runtime(min)=Dauer, not "
                + ErrorExcerpt.of(pair));
      }
      int columnSide = rankAsColumn(sides[1]) > rankAsColumn(sides[0]) ? 1 : 0;
      if (rankAsColumn(sides[columnSide]) == 0) {
        throw NameSuggestions.createUnknownNameException(
            "column",
            sides[0],
            Stream.concat(
                    Stream.of(TaskTableColumn.values()).map(TaskTableColumn::getPrimaryHeading),
                    Stream.of(IGNORE))
                .toList());
      }
      if (columnsByHeading.put(
              TaskTableColumn.normalizeHeading(sides[1 - columnSide]), sides[columnSide])
          != null) {
        throw new BadInputException(
            "--columns maps the heading " + ErrorExcerpt.of(sides[1 - columnSide]) + " twice");
      }
    }
    return new ColumnMapping(columnsByHeading);
  }

  /** Returns 2 for the primary name of a column, 1 for a synonym and 0 for any other text. */
  private static int rankAsColumn(String name) {
    return name.equals(IGNORE)
        ? 2
        : TaskTableColumn.findByHeading(name, EnumSet.allOf(TaskTableColumn.class))
            .map(
                column ->
                    TaskTableColumn.normalizeHeading(name).startsWith(column.getPrimaryHeading())
                        ? 2
                        : 1)
            .orElse(0);
  }

  Optional<String> findColumnName(String heading) {
    return Optional.ofNullable(columnsByHeading.get(TaskTableColumn.normalizeHeading(heading)));
  }
}
