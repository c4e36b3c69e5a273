package io.github.spanwright.datasets.generator;

import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Generates a random streaming problem with the size of one table row in Wu et al.'s slides (WORKS
 * 2010). The slides give no value ranges, so these uniform ones are assumed: work of 1 to 10 s,
 * speeds of 1 to 10, 10 to 100 MB per edge, and 10 to 100 MB/s with up to 0.1 s latency per link.
 *
 * <p>The first module is the source and the last is the sink. They have no work, and are pinned to
 * the first and the last node. The network is complete except for a few randomly omitted one-way
 * links.
 *
 * @param rowNumber the 1-based table row
 */
public record RandomStreamGenerator(
    int rowNumber, int moduleCount, int edgeCount, int nodeCount, int linkCount) {
  /**
   * The module, edge, node and link counts. The slides give 66,235 links for row 22, which exceeds
   * the maximum for 250 nodes.
   */
  private static final int[][] SIZE_TABLE = {
    {4, 6, 6, 29},
    {6, 10, 10, 86},
    {10, 18, 15, 207},
    {13, 24, 20, 376},
    {15, 30, 25, 597},
    {19, 36, 28, 753},
    {22, 44, 31, 927},
    {26, 50, 35, 1180},
    {30, 62, 40, 1558},
    {35, 70, 45, 1963},
    {38, 73, 47, 2153},
    {40, 78, 50, 2428},
    {45, 96, 60, 3520},
    {50, 102, 65, 4155},
    {55, 124, 70, 4820},
    {60, 240, 75, 5540},
    {75, 369, 90, 7990},
    {80, 420, 100, 9896},
    {90, 500, 150, 22_346},
    {100, 660, 200, 39_790},
    {120, 680, 220, 48_168},
    {150, 720, 250, 62_235},
    {165, 850, 280, 78_112},
    {180, 1000, 300, 89_695},
    {200, 1200, 500, 249_487}
  };

  /** Returns a generator for each of the 25 rows. */
  public static List<RandomStreamGenerator> listAll() {
    return IntStream.range(0, SIZE_TABLE.length)
        .mapToObj(
            i ->
                new RandomStreamGenerator(
                    i + 1, SIZE_TABLE[i][0], SIZE_TABLE[i][1], SIZE_TABLE[i][2], SIZE_TABLE[i][3]))
        .toList();
  }

  public String getName() {
    return (rowNumber < 10 ? "stream-0" : "stream-") + rowNumber;
  }

  public String getSummary() {
    return "a stream of "
        + moduleCount
        + " modules and "
        + edgeCount
        + " edges on "
        + nodeCount
        + " nodes";
  }

  public Problem generateProblem(long seed) {
    // Derive a separate seed per row, so that the rows do not share a random sequence.
    SeededRandom random = new SeededRandom(seed * SIZE_TABLE.length + rowNumber);
    return Problem.of(createWorkflow(random), createPlatform(random));
  }

  private Workflow createWorkflow(SeededRandom random) {
    WorkflowBuilder workflow = Workflow.builder(getName());
    List<WorkflowBuilder.TaskBuilder> tasks = new ArrayList<>();
    for (int moduleIndex = 0; moduleIndex < moduleCount; moduleIndex++) {
      boolean isSourceOrSink = moduleIndex == 0 || moduleIndex == moduleCount - 1;
      tasks.add(
          workflow.task("m" + moduleIndex).work(isSourceOrSink ? 0 : random.nextUniform(1, 10)));
    }
    tasks.get(0).sites("n0");
    tasks.get(moduleCount - 1).sites("n" + (nodeCount - 1));
    for (int edgeIndex : sampleEdges(random).stream().toArray()) {
      int sourceIndex = edgeIndex / moduleCount;
      int targetIndex = edgeIndex % moduleCount;
      WorkflowBuilder.FileBuilder file =
          workflow.file(
              "m" + sourceIndex + "-m" + targetIndex, Math.round(random.nextUniform(10e6, 100e6)));
      tasks.get(sourceIndex).writes(file);
      tasks.get(targetIndex).reads(file);
    }
    return workflow.build();
  }

  /**
   * Samples a DAG in which each module has a predecessor and a successor, except for source and
   * sink. The remaining edges are uniformly random.
   */
  private BitSet sampleEdges(SeededRandom random) {
    BitSet selectedEdges = new BitSet();
    do {
      selectedEdges.clear();
      BitSet hasSuccessor = new BitSet();
      for (int targetIndex = 1; targetIndex < moduleCount; targetIndex++) {
        int sourceIndex = (int) random.nextUniform(0, targetIndex);
        selectedEdges.set(sourceIndex * moduleCount + targetIndex);
        hasSuccessor.set(sourceIndex);
      }
      for (int sourceIndex = 0; sourceIndex < moduleCount - 1; sourceIndex++) {
        if (!hasSuccessor.get(sourceIndex)) {
          selectedEdges.set(
              sourceIndex * moduleCount + (int) random.nextUniform(sourceIndex + 1, moduleCount));
        }
      }
    } while (selectedEdges.cardinality() > edgeCount);
    int[] candidateEdges =
        IntStream.range(0, moduleCount * moduleCount)
            .filter(
                edgeIndex ->
                    edgeIndex / moduleCount < edgeIndex % moduleCount
                        && !selectedEdges.get(edgeIndex))
            .toArray();
    int remainingCount = edgeCount - selectedEdges.cardinality();
    random.shufflePrefix(candidateEdges, remainingCount);
    Arrays.stream(candidateEdges, 0, remainingCount).forEach(selectedEdges::set);
    return selectedEdges;
  }

  private Platform createPlatform(SeededRandom random) {
    PlatformBuilder platform = Platform.builder();
    String[] siteIds = new String[nodeCount];
    for (int nodeIndex = 0; nodeIndex < nodeCount; nodeIndex++) {
      siteIds[nodeIndex] = "n" + nodeIndex;
      platform.site(siteIds[nodeIndex], Pool.of(1, random.nextUniform(1, 10)));
    }
    BitSet omittedPairs = new BitSet();
    for (int nodeIndex = 0; nodeIndex < nodeCount; nodeIndex++) {
      omittedPairs.set(nodeIndex * nodeCount + nodeIndex);
    }
    while (omittedPairs.cardinality() < nodeCount * nodeCount - linkCount) {
      omittedPairs.set((int) random.nextUniform(0, nodeCount * nodeCount));
    }
    for (int pairIndex = 0; pairIndex < nodeCount * nodeCount; pairIndex++) {
      if (!omittedPairs.get(pairIndex)) {
        platform.link(
            Link.between(
                    siteIds[pairIndex / nodeCount],
                    siteIds[pairIndex % nodeCount],
                    Math.rint(random.nextUniform(10e6, 100e6)))
                .withLatency(random.nextUniform(0, 0.1))
                .asOneWay());
      }
    }
    return platform.build();
  }
}
