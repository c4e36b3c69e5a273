package io.github.spanwright.core.streaming;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** For each file, the sites that need it, with the number of readers and deliveries at each. */
final class FileReferenceCounts {
  /**
   * The maximum number of sites per file that are searched linearly. A file with more sites uses a
   * hash index.
   */
  private static final int MAX_LINEAR_SCAN_LENGTH = 16;

  private final int[] startByFile;
  private final int[] endByFile;
  private final int[] siteIndexes;
  private final int[] referenceCounts;
  private final @Nullable Int2IntOpenHashMap[] positionMaps;

  FileReferenceCounts(Problem problem) {
    Workflow workflow = problem.workflow();
    startByFile = new int[workflow.getFileCount()];
    int capacity = 0;
    for (int fileIndex = 0; fileIndex < startByFile.length; fileIndex++) {
      startByFile[fileIndex] = capacity;
      capacity +=
          Math.min(workflow.readers().getRowSize(fileIndex) + 1, problem.platform().getSiteCount());
    }
    endByFile = startByFile.clone();
    siteIndexes = new int[capacity];
    referenceCounts = new int[capacity];
    positionMaps = new Int2IntOpenHashMap[startByFile.length];
  }

  int getStart(int fileIndex) {
    return startByFile[fileIndex];
  }

  int getEnd(int fileIndex) {
    return endByFile[fileIndex];
  }

  int getSiteIndex(int position) {
    return siteIndexes[position];
  }

  boolean isReferenced(int siteIndex, int fileIndex) {
    return findPosition(siteIndex, fileIndex) < endByFile[fileIndex];
  }

  void addReference(int siteIndex, int fileIndex) {
    int position = findPosition(siteIndex, fileIndex);
    if (position == endByFile[fileIndex]) {
      endByFile[fileIndex]++;
      siteIndexes[position] = siteIndex;
      referenceCounts[position] = 0;
      indexPosition(fileIndex, position);
    }
    referenceCounts[position]++;
  }

  void removeReference(int siteIndex, int fileIndex) {
    int position = findPosition(siteIndex, fileIndex);
    if (--referenceCounts[position] == 0) {
      int lastPosition = --endByFile[fileIndex];
      siteIndexes[position] = siteIndexes[lastPosition];
      referenceCounts[position] = referenceCounts[lastPosition];
      Int2IntOpenHashMap positionBySite = positionMaps[fileIndex];
      if (positionBySite != null) {
        positionBySite.put(siteIndexes[position], position);
        positionBySite.remove(siteIndex);
      }
    }
  }

  private void indexPosition(int fileIndex, int addedPosition) {
    Int2IntOpenHashMap positionBySite = positionMaps[fileIndex];
    if (positionBySite != null) {
      positionBySite.put(siteIndexes[addedPosition], addedPosition);
    } else if (addedPosition - startByFile[fileIndex] == MAX_LINEAR_SCAN_LENGTH) {
      positionMaps[fileIndex] =
          new Int2IntOpenHashMap(Hash.DEFAULT_INITIAL_SIZE, Hash.VERY_FAST_LOAD_FACTOR);
      IntStream.rangeClosed(startByFile[fileIndex], addedPosition)
          .forEach(position -> indexPosition(fileIndex, position));
    }
  }

  private int findPosition(int siteIndex, int fileIndex) {
    Int2IntOpenHashMap positionBySite = positionMaps[fileIndex];
    if (positionBySite != null) {
      return positionBySite.getOrDefault(siteIndex, endByFile[fileIndex]);
    }
    int position = startByFile[fileIndex];
    while (position < endByFile[fileIndex] && siteIndexes[position] != siteIndex) {
      position++;
    }
    return position;
  }
}
