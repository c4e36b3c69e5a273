package io.github.spanwright.datasets.generator;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.FileBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.TaskBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Generates independent tasks that each read a random subset of a common set of files, so that they
 * form no disjoint groups. Work and file sizes are uniformly distributed.
 *
 * @param inputsPerTask the number of distinct files that each task reads
 */
public record OverlappingInputsGenerator(int taskCount, int fileCount, int inputsPerTask) {
  private static final double MIN_SECONDS = 10;
  private static final double MAX_SECONDS = 100;
  private static final double MIN_BYTES = 100e6;
  private static final double MAX_BYTES = 1e9;

  public OverlappingInputsGenerator {
    GeneratorLimits.requireAtMost(taskCount, GeneratorLimits.MAX_TASK_COUNT, "tasks");
    GeneratorLimits.requireAtMost(fileCount, GeneratorLimits.MAX_FILE_COUNT, "files");
    GeneratorLimits.requireAtMost(
        (long) taskCount * inputsPerTask, GeneratorLimits.MAX_INPUT_COUNT, "inputs in total");
    if (inputsPerTask > fileCount) {
      throw new BadInputException(
          "overlap: a task cannot read "
              + inputsPerTask
              + " of "
              + fileCount
              + " files; ask for more files or fewer inputs");
    }
  }

  public WorkflowBuilder createWorkflow(long seed) {
    SeededRandom random = new SeededRandom(seed);
    WorkflowBuilder workflow = Workflow.builder("overlap");
    List<FileBuilder> fileBuilders = new ArrayList<>(fileCount);
    for (int fileIndex = 0; fileIndex < fileCount; fileIndex++) {
      fileBuilders.add(
          workflow.file("f" + fileIndex, Math.round(random.nextUniform(MIN_BYTES, MAX_BYTES))));
    }
    int[] fileIndexes = IntStream.range(0, fileCount).toArray();
    for (int taskIndex = 0; taskIndex < taskCount; taskIndex++) {
      TaskBuilder task =
          workflow.task("t" + taskIndex).work(random.nextUniform(MIN_SECONDS, MAX_SECONDS));
      random.shufflePrefix(fileIndexes, inputsPerTask);
      for (int i = 0; i < inputsPerTask; i++) {
        task.reads(fileBuilders.get(fileIndexes[i]));
      }
    }
    return workflow;
  }
}
