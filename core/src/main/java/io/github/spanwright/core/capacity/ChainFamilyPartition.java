package io.github.spanwright.core.capacity;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Workflow;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/**
 * Partitions the grid tasks. A <i>chain</i> runs at one site: each of its tasks is the only child
 * of its only parent. A file is <i>shared</i> if several chains read it, and a <i>family</i> is the
 * set of chains that read the same shared files.
 */
final class ChainFamilyPartition {
  /** The family index of a chain without shared files. */
  static final int NONE = 0;

  private final Workflow workflow;
  private final int[] chainByTask;
  private final BitSet sharedFiles = new BitSet();
  private final int[] familyByChain;
  private final int[] chainCountByFamily;

  ChainFamilyPartition(Workflow workflow, BitSet gridTasks) {
    this.workflow = workflow;
    chainByTask = new int[workflow.getTaskCount()];
    for (int position = 0; position < chainByTask.length; position++) {
      int taskIndex = workflow.getLevels().getValue(position);
      chainByTask[taskIndex] = taskIndex;
      if (workflow.parents().getRowSize(taskIndex) == 1) {
        int parentIndex = workflow.parents().getValue(workflow.parents().getStart(taskIndex));
        if (workflow.children().getRowSize(parentIndex) == 1
            && gridTasks.get(parentIndex)
            && gridTasks.get(taskIndex)) {
          chainByTask[taskIndex] = chainByTask[parentIndex];
        }
      }
    }
    familyByChain = new int[chainByTask.length];
    chainCountByFamily = new int[splitByFiles(gridTasks)];
    gridTasks.stream()
        .filter(taskIndex -> chainByTask[taskIndex] == taskIndex)
        .forEach(taskIndex -> chainCountByFamily[getFamilyIndex(taskIndex)]++);
  }

  /**
   * Refines the partition by each shared file's readers, and returns the number of family indexes.
   */
  private int splitByFiles(BitSet gridTasks) {
    Adjacency readers = workflow.readers();
    IntArrayList splitTargets = IntArrayList.of(NONE);
    for (int fileIndex = 0; fileIndex < workflow.getFileCount(); fileIndex++) {
      if (hasSeveralChains(fileIndex, gridTasks)) {
        sharedFiles.set(fileIndex);
        int firstNewFamilyIndex = splitTargets.size();
        for (int i = readers.getStart(fileIndex); i < readers.getEnd(fileIndex); i++) {
          int familyIndex = getFamilyIndex(readers.getValue(i));
          if (gridTasks.get(readers.getValue(i)) && familyIndex < firstNewFamilyIndex) {
            if (splitTargets.getInt(familyIndex) < firstNewFamilyIndex) {
              splitTargets.set(familyIndex, splitTargets.size());
              splitTargets.add(NONE);
            }
            familyByChain[chainByTask[readers.getValue(i)]] = splitTargets.getInt(familyIndex);
          }
        }
      }
    }
    return splitTargets.size();
  }

  private boolean hasSeveralChains(int fileIndex, BitSet gridTasks) {
    Adjacency readers = workflow.readers();
    int firstChainIndex = -1;
    for (int i = readers.getStart(fileIndex); i < readers.getEnd(fileIndex); i++) {
      if (gridTasks.get(readers.getValue(i))) {
        if (firstChainIndex >= 0 && firstChainIndex != chainByTask[readers.getValue(i)]) {
          return true;
        }
        firstChainIndex = chainByTask[readers.getValue(i)];
      }
    }
    return false;
  }

  boolean isShared(int fileIndex) {
    return sharedFiles.get(fileIndex);
  }

  /** Returns the index of the first task of the task's chain. */
  int getChainIndex(int taskIndex) {
    return chainByTask[taskIndex];
  }

  /** Returns the index of the task's family, which is below {@link #getFamilyCount()}. */
  int getFamilyIndex(int taskIndex) {
    return familyByChain[chainByTask[taskIndex]];
  }

  int getFamilyCount() {
    return chainCountByFamily.length;
  }

  /** Returns the number of chains in the family. */
  int getChainCount(int familyIndex) {
    return chainCountByFamily[familyIndex];
  }
}
