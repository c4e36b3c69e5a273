package io.github.spanwright.core.model;

import java.util.Locale;

/** An optional text attribute of a task. Heuristics ignore it. */
public enum TaskLabel {
  /** The workflow that the task belongs to, if an application has several. */
  WORKFLOW,
  /** The namespace of the Pegasus transformation that the task's type names. */
  NAMESPACE,
  /** The version of the Pegasus transformation that the task's type names. */
  VERSION;

  /**
   * Returns the label's key in problem files.
   *
   * @return the name in lower case
   */
  public String getKey() {
    return name().toLowerCase(Locale.ROOT);
  }
}
