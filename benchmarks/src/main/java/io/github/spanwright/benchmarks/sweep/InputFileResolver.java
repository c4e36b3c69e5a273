package io.github.spanwright.benchmarks.sweep;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Resolves the dataset and input files of each trial configuration of a sweep. */
final class InputFileResolver {
  private final Map<String, InputFileDigest> files;
  private final Map<String, DatasetSpec> datasets = new HashMap<>();

  InputFileResolver(Sweep sweep) {
    files = sweep.files();
    sweep.datasets().forEach(dataset -> datasets.put(dataset.formatLabel(), dataset));
  }

  DatasetSpec getDataset(TrialConfig config) {
    return Objects.requireNonNull(datasets.get(config.dataset()));
  }

  boolean isFile(String name) {
    return files.containsKey(name);
  }

  /** Returns the path of the file with this name, or {@code name} itself if it is not a file. */
  String resolvePath(String name) {
    InputFileDigest file = files.get(name);
    return file == null ? name : file.path();
  }

  /** Returns the digest of each input file of {@code config}, by file name. */
  Map<String, String> getDigests(TrialConfig config) {
    Map<String, String> digests = new TreeMap<>();
    getInputFiles(config).forEach((name, file) -> digests.put(name, file.sha256()));
    return digests;
  }

  void requireUnchanged(TrialConfig config) {
    getInputFiles(config).values().forEach(InputFileDigest::requireUnchanged);
  }

  /**
   * Returns the message with absolute paths replaced by the sweep's file names, so that it is the
   * same on every machine.
   */
  String replacePathsWithNames(String message, TrialConfig config) {
    String text = message;
    for (Map.Entry<String, InputFileDigest> file : getInputFiles(config).entrySet()) {
      text = text.replace(file.getValue().path(), file.getKey());
    }
    return text;
  }

  private Map<String, InputFileDigest> getInputFiles(TrialConfig config) {
    DatasetSpec dataset = getDataset(config);
    Map<String, InputFileDigest> inputFiles = new TreeMap<>();
    Stream.of(dataset.name(), dataset.runTimes(), config.platform(), config.scenario())
        .filter(name -> name != null && isFile(name))
        .forEach(name -> inputFiles.put(name, files.get(name)));
    return inputFiles;
  }
}
