package io.github.spanwright.core.streaming;

/** Observes each change to {@link Loads}, so that a mapper can evaluate it by any measure. */
@FunctionalInterface
public interface LoadChangeListener {
  /**
   * Reports a change. A resource that carries several files of a task is reported once per file.
   *
   * @param previousTicks the load before the change
   * @param updatedTicks the load after the change
   * @param resourceIndex the index of the resource
   * @return whether a probe should continue; a real change always continues
   */
  boolean onLoadChange(int resourceIndex, long previousTicks, long updatedTicks);
}
