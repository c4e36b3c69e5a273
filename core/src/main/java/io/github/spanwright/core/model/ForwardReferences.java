package io.github.spanwright.core.model;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.internal.collect.StringIndex;
import io.github.spanwright.core.internal.text.NameSuggestions;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** References by id from tasks to files or tasks, which may be declared later. */
final class ForwardReferences {
  private final StringIndex targetIds;
  private final String errorPhrase;
  private final IntArrayList taskIndexes = new IntArrayList();
  private final IntArrayList targetIndexes = new IntArrayList();
  private final List<String> unresolvedIds = new ArrayList<>();

  /**
   * Creates an empty set; {@code errorPhrase} reports an unknown id, as in "reads unknown file".
   */
  ForwardReferences(StringIndex targetIds, String errorPhrase) {
    this.targetIds = targetIds;
    this.errorPhrase = errorPhrase;
  }

  void addReference(int taskIndex, String id) {
    int targetIndex = targetIds.indexOf(id);
    if (targetIndex == StringIndex.ABSENT) {
      unresolvedIds.add(id);
    }
    addReference(taskIndex, targetIndex);
  }

  void addReference(int taskIndex, int targetIndex) {
    taskIndexes.add(taskIndex);
    targetIndexes.add(targetIndex);
  }

  /** Returns the distinct target indexes of each task. */
  Adjacency resolveReferences(TaskTable taskTable) {
    int unresolvedIndex = 0;
    for (int i = 0; unresolvedIndex < unresolvedIds.size(); i++) {
      if (targetIndexes.getInt(i) == StringIndex.ABSENT) {
        targetIndexes.set(
            i, resolveId(unresolvedIds.get(unresolvedIndex++), taskTable, taskIndexes.getInt(i)));
      }
    }
    return Adjacency.of(
            taskTable.ids.size(), taskIndexes.size(), taskIndexes::getInt, targetIndexes::getInt)
        .removeDuplicates(targetIds.size());
  }

  private int resolveId(String id, TaskTable taskTable, int taskIndex) {
    int targetIndex = targetIds.indexOf(id);
    if (targetIndex == StringIndex.ABSENT) {
      throw new BadInputException(
          taskTable.describeTask(taskIndex)
              + " "
              + errorPhrase
              + " '"
              + id
              + "'"
              + NameSuggestions.formatSuggestion(id, targetIds.asList()));
    }
    return targetIndex;
  }
}
