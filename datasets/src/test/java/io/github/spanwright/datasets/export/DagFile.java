package io.github.spanwright.datasets.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A parser and runner of DAG files that is independent of the writer. */
final class DagFile {
  private final Path directory;
  private final Map<String, Node> nodes = new LinkedHashMap<>();

  private record Node(String file, Map<String, String> vars, List<String> parents) {}

  DagFile(Path directory, String name) throws IOException {
    this.directory = directory;
    for (String line : Files.readAllLines(directory.resolve(name))) {
      List<String> tokens = List.of(line.split(" ", -1));
      String lastToken = tokens.get(tokens.size() - 1);
      switch (tokens.get(0)) {
        case "JOB", "SUBDAG" -> {
          Node node = new Node(lastToken, new HashMap<>(), new ArrayList<>());
          assertThat(nodes.put(tokens.get(tokens.size() - 2), node)).isNull();
        }
        case "VARS" -> {
          for (String pair : tokens.subList(2, tokens.size())) {
            String[] parts = pair.replace("\"", "").split("=", -1);
            getNode(tokens.get(1)).vars().put(parts[0], parts[1]);
          }
        }
        case "PARENT" -> getNode(lastToken).parents().addAll(tokens.subList(1, tokens.size() - 2));
        default -> assertThat(tokens.get(0)).isIn("CATEGORY", "PRIORITY", "MAXJOBS", "RETRY");
      }
    }
  }

  private Node getNode(String name) {
    return Objects.requireNonNull(nodes.get(name), name);
  }

  List<String> getParents(String name) {
    return getNode(name).parents();
  }

  /**
   * Runs all nodes, always choosing the last ready one, so that a missing dependency causes a
   * failure.
   */
  void runAllNodes() throws IOException, InterruptedException {
    Set<String> completedNodes = new HashSet<>();
    while (completedNodes.size() < nodes.size()) {
      String name =
          nodes.keySet().stream()
              .filter(
                  candidate ->
                      !completedNodes.contains(candidate)
                          && completedNodes.containsAll(getParents(candidate)))
              .reduce((earlier, later) -> later)
              .orElseThrow();
      if (getNode(name).file().endsWith(".dag")) {
        new DagFile(directory, getNode(name).file()).runAllNodes();
      } else {
        assertThat(runNode(name)).as(name).isEqualTo(new PlanFixtures.ProcessResult(0, ""));
      }
      completedNodes.add(name);
    }
  }

  PlanFixtures.ProcessResult runNode(String name) throws IOException, InterruptedException {
    Map<String, String> vars = getNode(name).vars();
    String script = directory.resolve("jobs/" + vars.get("script") + ".sh").toString();
    return PlanFixtures.runProcess(
        directory, List.of(script, vars.getOrDefault("entry", ""), vars.getOrDefault("frame", "")));
  }
}
