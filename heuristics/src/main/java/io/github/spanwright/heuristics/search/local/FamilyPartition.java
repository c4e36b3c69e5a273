package io.github.spanwright.heuristics.search.local;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.heuristics.grouping.SharedFiles;
import io.github.spanwright.heuristics.grouping.SignatureGrouping;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Independent tasks, grouped by their shared inputs and site restrictions. */
final class FamilyPartition {
  /** The tasks of each family, by release time and then by descending work. */
  final Adjacency members;

  final int[] familyByTask;

  FamilyPartition(Problem problem) {
    Workflow workflow = problem.workflow();
    SharedFiles sharedFiles = new SharedFiles(workflow);
    int[] tasks = IntStream.range(0, workflow.getTaskCount()).toArray();
    familyByTask =
        SignatureGrouping.assignGroupIndexes(
            tasks,
            (taskIndex, signature) -> {
              Progress.throwIfInterrupted();
              signature.add(workflow.getSiteListIndex(taskIndex));
              sharedFiles.appendSharedInputs(taskIndex, signature);
            });
    IntArrays.stableSort(
        tasks,
        (a, b) -> {
          Progress.throwIfInterrupted();
          int byRelease = Double.compare(workflow.release(a), workflow.release(b));
          return byRelease != 0 ? byRelease : Double.compare(workflow.work(b), workflow.work(a));
        });
    int familyCount = Arrays.stream(familyByTask).max().orElse(-1) + 1;
    members = Adjacency.of(familyCount, tasks.length, i -> familyByTask[tasks[i]], i -> tasks[i]);
  }
}
