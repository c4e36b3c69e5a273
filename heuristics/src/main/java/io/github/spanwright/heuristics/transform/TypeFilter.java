package io.github.spanwright.heuristics.transform;

import io.github.spanwright.core.internal.text.NameSuggestions;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.naming.Variant;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** An option that restricts a transformation to the tasks of one type. */
final class TypeFilter {
  private final @Nullable String type;

  TypeFilter(Variant variant, String optionKey) {
    type = variant.options().get(optionKey);
  }

  boolean isSpecified() {
    return type != null;
  }

  /**
   * Returns a predicate on task indexes, which accepts all if no type is specified. Throws if no
   * task has the type.
   */
  IntPredicate createPredicate(Workflow workflow) {
    String expectedType = type;
    if (expectedType == null) {
      return taskIndex -> true;
    }
    List<String> knownTypes = workflow.tasks().stream().map(Task::type).distinct().toList();
    if (!knownTypes.contains(expectedType)) {
      throw NameSuggestions.createUnknownNameException("task type", expectedType, knownTypes);
    }
    return taskIndex -> workflow.task(taskIndex).type().equals(expectedType);
  }
}
