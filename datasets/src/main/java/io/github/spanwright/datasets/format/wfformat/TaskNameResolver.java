package io.github.spanwright.datasets.format.wfformat;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.collect.StringIndex;
import io.github.spanwright.datasets.format.assembly.ParsedWorkflow;
import io.github.spanwright.datasets.format.tasktable.TableDialect;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Derives the ids and types of tasks from the names and ids in a WfFormat file. */
final class TaskNameResolver {
  private static final int MIN_SERIAL_DIGIT_COUNT = 6;

  private TaskNameResolver() {}

  /**
   * Returns the type of a task without a category. Converters write the type in the name, before a
   * serial number, as in {@code mAdd_ID0000037}. A name that equals the id yields no type.
   */
  static String inferType(String name, String id) {
    int serialStartIndex = name.length();
    while (serialStartIndex > 0 && Character.isDigit(name.charAt(serialStartIndex - 1))) {
      serialStartIndex--;
    }
    int suffixIndex =
        name.startsWith("_ID", serialStartIndex - 3) ? serialStartIndex - 3 : serialStartIndex - 1;
    if (name.length() - serialStartIndex >= MIN_SERIAL_DIGIT_COUNT
        && name.startsWith("_", suffixIndex)) {
      return name.substring(0, suffixIndex);
    }
    String processName = TableDialect.removeSampleName(name);
    return name.equals(id) && processName.equals(name) ? "" : processName;
  }

  /**
   * Assigns ids and aliases. Up to schema 1.4, parents are referenced by name and ids may be
   * absent; Nextflow traces have duplicate names and reference by id. Either kind of reference is
   * accepted if it is unique.
   */
  static void assignTaskIds(ParsedWorkflow parsedWorkflow, List<String> names, List<String> ids) {
    StringIndex seenNames = new StringIndex();
    Set<String> duplicateNames =
        names.stream().filter(name -> !seenNames.add(name)).collect(Collectors.toSet());
    boolean byName = duplicateNames.isEmpty() || ids.contains("");
    for (int taskIndex = 0; taskIndex < names.size(); taskIndex++) {
      try {
        parsedWorkflow.setTaskId(
            taskIndex,
            byName && !names.get(taskIndex).isEmpty() ? names.get(taskIndex) : ids.get(taskIndex));
      } catch (BadInputException e) {
        throw parsedWorkflow.addLineToError(taskIndex, e);
      }
    }
    for (int taskIndex = 0; taskIndex < names.size(); taskIndex++) {
      String alias = (byName ? ids : names).get(taskIndex);
      if (!alias.isEmpty() && !duplicateNames.contains(alias)) {
        parsedWorkflow.addAlias(taskIndex, alias);
      }
    }
  }
}
