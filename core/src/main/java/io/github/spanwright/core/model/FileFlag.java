package io.github.spanwright.core.model;

/** An optional flag of an output file. Heuristics ignore it; exports reproduce it. */
public enum FileFlag {
  /** Whether the workflow system copies the file to the output site. */
  STAGE_OUT("stageOut"),
  /** Whether the workflow system registers the file in its replica catalog. */
  REGISTER_REPLICA("registerReplica");

  private final String key;

  FileFlag(String key) {
    this.key = key;
  }

  /**
   * Returns the flag's key in problem files and Pegasus YAML.
   *
   * @return the key
   */
  public String getKey() {
    return key;
  }
}
