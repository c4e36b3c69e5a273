package io.github.spanwright.heuristics.grouping;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.Progress;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.BitSet;

/**
 * The files that define task families: those read by two or more tasks of the same topological
 * level. A file whose readers are all on different levels does not count as shared.
 */
public final class SharedFiles {
  private final Workflow workflow;
  private final BitSet sharedFileBits = new BitSet();

  public SharedFiles(Workflow workflow) {
    this.workflow = workflow;
    Adjacency levels = workflow.getLevels();
    Adjacency inputs = workflow.inputs();
    int[] lastReadLevelPlusOne = new int[workflow.getFileCount()];
    for (int levelIndex = 0; levelIndex < levels.getRowCount(); levelIndex++) {
      for (int position = levels.getStart(levelIndex);
          position < levels.getEnd(levelIndex);
          position++) {
        Progress.throwIfInterrupted();
        int taskIndex = levels.getValue(position);
        for (int i = inputs.getStart(taskIndex); i < inputs.getEnd(taskIndex); i++) {
          if (lastReadLevelPlusOne[inputs.getValue(i)] == levelIndex + 1) {
            sharedFileBits.set(inputs.getValue(i));
          }
          lastReadLevelPlusOne[inputs.getValue(i)] = levelIndex + 1;
        }
      }
    }
  }

  public boolean contains(int fileIndex) {
    return sharedFileBits.get(fileIndex);
  }

  public int[] getSharedInputs(int taskIndex) {
    return workflow.inputs().stream(taskIndex).filter(this::contains).toArray();
  }

  /** Appends the indexes of the task's shared inputs to {@code signature} in increasing order. */
  public void appendSharedInputs(int taskIndex, LongArrayList signature) {
    int startIndex = signature.size();
    Adjacency inputs = workflow.inputs();
    for (int i = inputs.getStart(taskIndex); i < inputs.getEnd(taskIndex); i++) {
      if (contains(inputs.getValue(i))) {
        signature.add(inputs.getValue(i));
      }
    }
    LongArrays.unstableSort(signature.elements(), startIndex, signature.size());
  }

  /**
   * Returns the index of the task's largest shared input (if {@code isShared}) or unshared input
   * (otherwise), or -1 if there is none.
   */
  public int findLargestInput(int taskIndex, boolean isShared) {
    Adjacency inputs = workflow.inputs();
    int largestFileIndex = -1;
    for (int i = inputs.getStart(taskIndex); i < inputs.getEnd(taskIndex); i++) {
      int fileIndex = inputs.getValue(i);
      if (contains(fileIndex) == isShared
          && (largestFileIndex < 0
              || workflow.bytes(fileIndex) > workflow.bytes(largestFileIndex))) {
        largestFileIndex = fileIndex;
      }
    }
    return largestFileIndex;
  }
}
