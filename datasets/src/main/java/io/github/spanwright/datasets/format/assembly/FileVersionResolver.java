package io.github.spanwright.datasets.format.assembly;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Workflow;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Determines from the declared dependencies which versions of a file each reader reads. */
final class FileVersionResolver {
  /**
   * The maximum number of search steps. This limit and {@link #MAX_VERSION_READ_COUNT} reject
   * inputs that would take quadratic time; real workflows are far below both.
   */
  private static final long MAX_STEP_COUNT = 200_000_000;

  private static final long MAX_VERSION_READ_COUNT = 10_000_000;

  private final Adjacency parents;
  private final int[] lastSearchIdByTask;
  private int searchId;
  private long stepCount;
  private long versionReadCount;

  FileVersionResolver(Adjacency declaredParents) {
    parents = declaredParents;
    lastSearchIdByTask = new int[parents.getRowCount()];
  }

  /**
   * Returns the writers whose versions each reader reads: the writers among its parents; otherwise
   * its nearest writing ancestors; otherwise the last writer that precedes it in the input. If
   * there is none, it reads the original ({@link Workflow#NO_WRITER}) if the file is updated in
   * place, and otherwise every version.
   */
  Map<Integer, List<Integer>> resolveWriters(NavigableSet<Integer> writers, int[] readers) {
    boolean isUpdatedInPlace = Arrays.stream(readers).anyMatch(writers::contains);
    List<Integer> fallbackWriters =
        isUpdatedInPlace ? List.of(Workflow.NO_WRITER) : List.copyOf(writers);
    Set<Integer> writerSet = new HashSet<>(writers);
    Map<Integer, List<Integer>> ancestorsByReader = new HashMap<>();
    Map<Integer, List<Integer>> writersByReader = new LinkedHashMap<>();
    for (int readerIndex : readers) {
      List<Integer> sourceWriters = findWritingAncestors(readerIndex, writerSet, ancestorsByReader);
      ancestorsByReader.put(readerIndex, sourceWriters);
      if (sourceWriters.isEmpty()) {
        Integer precedingWriter = writers.lower(readerIndex);
        sourceWriters =
            precedingWriter == null || isDescendantOf(precedingWriter, readerIndex)
                ? fallbackWriters
                : List.of(precedingWriter);
      }
      writersByReader.put(readerIndex, sourceWriters);
      versionReadCount += sourceWriters.size();
      requireWithinLimits();
    }
    return writersByReader;
  }

  private boolean isDescendantOf(int taskIndex, int ancestorIndex) {
    return !findWritingAncestors(taskIndex, Set.of(ancestorIndex), Map.of()).isEmpty();
  }

  /**
   * Returns the nearest ancestors in {@code writers}. The search stops at writers and at tasks in
   * {@code cachedResults}.
   */
  private List<Integer> findWritingAncestors(
      int taskIndex, Set<Integer> writers, Map<Integer, List<Integer>> cachedResults) {
    stepCount += parents.getRowSize(taskIndex);
    List<Integer> parentWriters =
        parents.stream(taskIndex).boxed().filter(writers::contains).sorted().toList();
    if (!parentWriters.isEmpty()) {
      return parentWriters;
    }
    searchId++;
    Set<Integer> sourceWriters = new TreeSet<>();
    IntArrayList stack = IntArrayList.wrap(parents.toArray(taskIndex));
    while (!stack.isEmpty()) {
      int ancestorIndex = stack.popInt();
      stepCount++;
      if (lastSearchIdByTask[ancestorIndex] == searchId) {
        continue;
      }
      lastSearchIdByTask[ancestorIndex] = searchId;
      List<Integer> ancestorWriters =
          writers.contains(ancestorIndex)
              ? List.of(ancestorIndex)
              : cachedResults.get(ancestorIndex);
      if (ancestorWriters == null) {
        stack.addElements(stack.size(), parents.toArray(ancestorIndex));
      } else {
        stepCount += ancestorWriters.size();
        sourceWriters.addAll(ancestorWriters);
      }
    }
    return List.copyOf(sourceWriters);
  }

  private void requireWithinLimits() {
    if (stepCount > MAX_STEP_COUNT || versionReadCount > MAX_VERSION_READ_COUNT) {
      throw new BadInputException(
          "resolving the versions of files with several writers exceeds the limit of 200 million steps or 10 million version reads; give each output a unique name");
    }
  }
}
