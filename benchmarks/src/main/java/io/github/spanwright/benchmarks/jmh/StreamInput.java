package io.github.spanwright.benchmarks.jmh;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A problem to map. */
@State(Scope.Benchmark)
public class StreamInput extends ProblemState {
  /** As in {@link ProblemInput#dataset}. */
  @Param({"cybershake-stream", "scam", "stream-05", "stream-15", "stream-25"})
  public String dataset;

  @Override
  String getSource() {
    return dataset;
  }
}
