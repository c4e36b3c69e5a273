package io.github.spanwright.core.model;

/** An optional numeric attribute of a task, used by run metrics. It does not affect scheduling. */
public enum TaskCounter {
  /** Floating-point operations. */
  FLOP("flop"),
  /** Bytes read, which exceed the input size if the task reads a file repeatedly. */
  BYTES_READ("bytesRead"),
  /** Bytes written. */
  BYTES_WRITTEN("bytesWritten"),
  /** The number of tasks clustered into this one; 1 by default. */
  MEMBERS("members");

  private final String key;

  TaskCounter(String key) {
    this.key = key;
  }

  /** {@return the counter's name in files and messages} */
  public String getKey() {
    return key;
  }
}
