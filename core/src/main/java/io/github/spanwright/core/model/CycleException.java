package io.github.spanwright.core.model;

import io.github.spanwright.core.BadInputException;

/** Thrown if the dependencies of a workflow form a cycle. The message lists the cycle. */
public final class CycleException extends BadInputException {
  /** The index of a task on the cycle. */
  private final int taskIndex;

  CycleException(String cycle, int taskIndex) {
    super("the tasks form a cycle: " + cycle);
    this.taskIndex = taskIndex;
  }

  /** {@return the index of a task on the cycle, with which a reader can report a file position} */
  public int getTaskIndex() {
    return taskIndex;
  }
}
