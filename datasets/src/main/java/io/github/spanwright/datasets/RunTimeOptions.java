package io.github.spanwright.datasets;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.datasets.format.tasktable.RunTimeTable;
import io.github.spanwright.datasets.text.ErrorExcerpt;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The run times for tasks whose source specifies none.
 *
 * @param table a file of seconds by task ID or type, and optionally by site
 * @param replace whether the table also replaces run times that the source specifies
 * @param defaultSeconds the run time of tasks that the table does not cover
 */
public record RunTimeOptions(Optional<Path> table, boolean replace, OptionalDouble defaultSeconds) {
  static final RunTimeOptions NONE =
      new RunTimeOptions(Optional.empty(), false, OptionalDouble.empty());

  private static final int MAX_LISTED_TYPE_COUNT = 8;

  /**
   * Validates the components.
   *
   * @param table the run time file, if any
   * @param replace whether the table replaces specified run times
   * @param defaultSeconds the default run time, if any
   * @throws BadInputException if {@code defaultSeconds} is negative or not finite
   */
  public RunTimeOptions {
    double seconds = defaultSeconds.orElse(0);
    if (!(seconds >= 0 && Double.isFinite(seconds))) {
      throw new BadInputException("--default-runtime must be 0 or more seconds, not " + seconds);
    }
  }

  /**
   * Returns the workflow with missing run times filled in. Throws if any remain missing and {@code
   * purpose} is {@code SCHEDULE}.
   */
  Workflow applyRunTimes(
      Workflow workflow, Platform platform, LoadPurpose purpose, Consumer<String> notices) {
    PlatformRunTimeTable runTimeTable =
        new PlatformRunTimeTable(
            table.map(path -> RunTimeTable.readRunTimes(path, notices)).orElse(Map.of()),
            platform,
            notices);
    if (workflow.getUnknownWorkCount() == 0 && !replace) {
      if (table.isPresent() || defaultSeconds.isPresent()) {
        notices.accept(
            "every task has a run time, so --runtimes and --default-runtime change nothing"
                + (table.isPresent() ? "; see --replace-runtimes" : ""));
      }
      return workflow;
    }
    Predicate<Task> needsRunTime = task -> replace || !workflow.hasKnownWork(task.index());
    int matchedCount =
        (int)
            workflow.tasks().stream().filter(needsRunTime).filter(runTimeTable::hasRowFor).count();
    if (replace && matchedCount == 0) {
      throw new BadInputException("--replace-runtimes needs --runtimes with a row for some task");
    }
    Workflow workflowWithTableTimes = runTimeTable.applyTo(workflow, needsRunTime);
    Workflow workflowWithDefaults = workflowWithTableTimes.withMissingWork(task -> defaultSeconds);
    reportCount(notices, "run times taken from --runtimes", matchedCount);
    reportCount(
        notices,
        "run times taken from --default-runtime",
        workflowWithTableTimes.getUnknownWorkCount() - workflowWithDefaults.getUnknownWorkCount());
    if (workflowWithDefaults.getUnknownWorkCount() > 0 && purpose == LoadPurpose.SCHEDULE) {
      throw new BadInputException(
          workflowWithDefaults.getUnknownWorkCount()
              + " of "
              + workflowWithDefaults.getTaskCount()
              + " tasks have no run time ("
              + formatTypesWithoutRunTime(workflowWithDefaults)
              + "); give --runtimes, a table with the header 'type,runtime', or --default-runtime");
    }
    reportCount(
        notices,
        "tasks without a run time, which add no work until --runtimes or --default-runtime gives one",
        workflowWithDefaults.getUnknownWorkCount());
    return workflowWithDefaults;
  }

  private static void reportCount(Consumer<String> notices, String description, int count) {
    if (count > 0) {
      notices.accept(description + ": " + count);
    }
  }

  private static String formatTypesWithoutRunTime(Workflow workflow) {
    List<String> typeNames =
        workflow.tasks().stream()
            .filter(task -> !workflow.hasKnownWork(task.index()))
            .map(task -> task.type().isEmpty() ? task.id() : task.type())
            .distinct()
            .limit(MAX_LISTED_TYPE_COUNT + 1)
            .map(ErrorExcerpt::of)
            .toList();
    return typeNames.size() > MAX_LISTED_TYPE_COUNT
        ? String.join(", ", typeNames.subList(0, MAX_LISTED_TYPE_COUNT)) + ", ..."
        : String.join(", ", typeNames);
  }
}
