package io.github.spanwright.simulation.grid;

/**
 * One execution attempt of a task, which exists from the assignment of its hosts. Times are in
 * microseconds.
 */
public interface Job {
  /** {@return the index of the task} */
  int task();

  /** {@return the index of the site that runs the job} */
  int site();

  /** {@return the platform-wide indexes of the job's hosts} */
  int[] hosts();

  /** {@return the pool index of the slowest host, which determines the job's speed} */
  int pool();

  /** {@return the run time according to the problem's cost model, in microseconds} */
  long estimate();

  /**
   * {@return whether computation has started} Until then the job waits for the dispatcher and its
   * inputs.
   */
  boolean hasStarted();

  /**
   * {@return the start time of computation, in microseconds} Valid only if {@link #hasStarted()} is
   * true.
   */
  long start();
}
