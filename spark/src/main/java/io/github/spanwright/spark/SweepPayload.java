package io.github.spanwright.spark;

import io.github.spanwright.benchmarks.sweep.InputFileDigest;
import io.github.spanwright.benchmarks.sweep.Sweep;
import io.github.spanwright.benchmarks.sweep.TrialRunner;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.SparkFiles;
import org.jspecify.annotations.Nullable;

/** A sweep with the contents of its files, so that workers need no shared file system. */
final class SweepPayload implements Serializable {
  private static final long serialVersionUID = 1;

  private final Sweep sweep;
  private final Map<String, byte[]> contents = new HashMap<>();

  /** Spark caches one payload per executor, so the executor's tasks share the loaded problems. */
  private transient @Nullable TrialRunner runner;

  SweepPayload(Sweep sweep) throws IOException {
    this.sweep = sweep;
    for (Map.Entry<String, InputFileDigest> file : sweep.files().entrySet()) {
      contents.put(file.getKey(), Files.readAllBytes(Path.of(file.getValue().path())));
      file.getValue().requireUnchanged();
    }
  }

  synchronized TrialRunner getRunner() throws IOException {
    if (runner == null) {
      runner = new TrialRunner(sweep.withFiles(extractFiles()), SparkSweep::printWarning);
    }
    return runner;
  }

  /**
   * Writes each file to a separate directory, because its name may determine its format and need
   * not be unique.
   */
  private Map<String, InputFileDigest> extractFiles() throws IOException {
    Path root = Path.of(SparkFiles.getRootDirectory()).toAbsolutePath();
    Map<String, InputFileDigest> copies = new HashMap<>();
    for (Map.Entry<String, InputFileDigest> file : sweep.files().entrySet()) {
      String name = file.getKey();
      Path copy = Files.createTempDirectory(root, "input").resolve(Path.of(name).getFileName());
      Files.write(copy, Objects.requireNonNull(contents.get(name)));
      copies.put(name, new InputFileDigest(copy.toString(), file.getValue().sha256()));
    }
    return copies;
  }
}
