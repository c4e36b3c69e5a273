package io.github.spanwright.heuristics.search.estimate;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.heuristics.grouping.SignatureGrouping;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Partitions the inputs of all tasks. A <em>file set</em> holds the files with one source and the
 * same readers; a <em>batch</em> holds one task's file sets from one source.
 */
final class InputPartition {
  /** The {@link #sharedIndexes} entry of a file set that only one task reads. */
  static final int PRIVATE = -1;

  /** The first batch of each task; its batches end where those of the next task begin. */
  final int[] firstBatchByTask;

  /** The file sets of each batch. */
  final Adjacency fileSetsByBatch;

  /** For each batch, one file that represents its source. */
  final int[] representativeFiles;

  final int[] fileCounts;
  final long[] byteCounts;

  /** For each file set, its index among those that several tasks read. */
  final int[] sharedIndexes;

  final int sharedCount;

  InputPartition(Problem problem) {
    Workflow workflow = problem.workflow();
    int[] fileIndexes = IntStream.range(0, workflow.getFileCount()).toArray();
    int[] sourceByFile =
        SignatureGrouping.assignGroupIndexes(
            fileIndexes,
            (fileIndex, signature) -> appendSourceSignature(problem, fileIndex, signature));
    Adjacency readers = workflow.readers();
    int[] fileSetByFile = groupBySourceAndReaders(readers, fileIndexes, sourceByFile);
    fileCounts = new int[Arrays.stream(fileSetByFile).max().orElse(-1) + 1];
    byteCounts = new long[fileCounts.length];
    sharedIndexes = new int[fileCounts.length];
    int[] representativeBySet = new int[fileCounts.length];
    int nextSharedIndex = 0;
    for (int fileIndex : fileIndexes) {
      int fileSetIndex = fileSetByFile[fileIndex];
      byteCounts[fileSetIndex] += workflow.bytes(fileIndex);
      if (fileCounts[fileSetIndex]++ == 0) {
        representativeBySet[fileSetIndex] = fileIndex;
        sharedIndexes[fileSetIndex] =
            readers.getRowSize(fileIndex) > 1 ? nextSharedIndex++ : PRIVATE;
      }
    }
    sharedCount = nextSharedIndex;

    firstBatchByTask = new int[workflow.getTaskCount() + 1];
    int[] lastBatchBySource = new int[fileIndexes.length];
    Arrays.fill(lastBatchBySource, -1);
    IntArrayList batchRepresentatives = new IntArrayList();
    Adjacency inputs = workflow.inputs();
    int[] batchByInput = new int[inputs.getValueCount()];
    for (int taskIndex = 0; taskIndex < workflow.getTaskCount(); taskIndex++) {
      for (int i = inputs.getStart(taskIndex); i < inputs.getEnd(taskIndex); i++) {
        int fileIndex = inputs.getValue(i);
        if (lastBatchBySource[sourceByFile[fileIndex]] < firstBatchByTask[taskIndex]) {
          lastBatchBySource[sourceByFile[fileIndex]] = batchRepresentatives.size();
          batchRepresentatives.add(fileIndex);
        }
        batchByInput[i] =
            representativeBySet[fileSetByFile[fileIndex]] == fileIndex
                ? lastBatchBySource[sourceByFile[fileIndex]]
                : -1;
      }
      firstBatchByTask[taskIndex + 1] = batchRepresentatives.size();
    }
    representativeFiles = batchRepresentatives.toIntArray();
    fileSetsByBatch =
        Adjacency.of(
            representativeFiles.length,
            inputs.getValueCount(),
            i -> batchByInput[i],
            i -> fileSetByFile[inputs.getValue(i)]);
  }

  private static int[] groupBySourceAndReaders(
      Adjacency readers, int[] fileIndexes, int[] sourceByFile) {
    return SignatureGrouping.assignGroupIndexes(
        fileIndexes,
        (fileIndex, signature) -> {
          Progress.throwIfInterrupted();
          signature.add(sourceByFile[fileIndex]);
          for (int i = readers.getStart(fileIndex); i < readers.getEnd(fileIndex); i++) {
            signature.add(readers.getValue(i));
          }
        });
  }

  private static void appendSourceSignature(
      Problem problem, int fileIndex, LongArrayList signature) {
    Progress.throwIfInterrupted();
    signature.add(problem.workflow().getWriterIndex(fileIndex));
    Adjacency replicas = problem.getReplicaSites();
    for (int i = replicas.getStart(fileIndex); i < replicas.getEnd(fileIndex); i++) {
      signature.add(replicas.getValue(i));
      signature.add(problem.getReplicaMicros(i));
    }
  }
}
