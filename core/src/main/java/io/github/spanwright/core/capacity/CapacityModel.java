package io.github.spanwright.core.capacity;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.internal.text.NameSuggestions;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The performance model of Espinosa (2011), chapter 6, for any problem: the work and the bytes of
 * each {@link DataPlan}, counted from its tasks and files. Inputs are at the home site, whose CPUs
 * are not included in the CPU count. A plan costs O(tasks + reads). Immutable.
 *
 * <pre>{@code
 * for (Requirement need : CapacityModel.of(problem).requirements(20, Thresholds.PAPER)) {
 *   System.out.println(need.plan() + " " + need.bytesPerSecond(2_000));
 * }
 * }</pre>
 */
public final class CapacityModel {
  private final Problem problem;
  private final Workflow workflow;
  private final BitSet gridTasks = new BitSet();
  private final ChainFamilyPartition families;

  private CapacityModel(Problem problem, IntPredicate runsOnGrid) {
    this.problem = problem;
    workflow = problem.workflow();
    workflow.requireWork();
    IntStream.range(0, workflow.getTaskCount()).filter(runsOnGrid).forEach(gridTasks::set);
    families = new ChainFamilyPartition(workflow, gridTasks);
  }

  /**
   * {@return the model in which two kinds of task run at the home site: those restricted to it, and
   * roots that extract shared files from larger shared inputs, like {@code extract} in the paper}
   *
   * @param problem the problem
   */
  public static CapacityModel of(Problem problem) {
    Optional<List<String>> homeRestriction =
        Optional.of(List.of(problem.platform().getSiteId(problem.platform().home())));
    Workflow workflow = problem.workflow();
    return new CapacityModel(
        problem,
        taskIndex ->
            !workflow.task(taskIndex).sites().equals(homeRestriction)
                && !isExtraction(workflow, taskIndex));
  }

  /**
   * {@return the model in which only some task types run on the grid}
   *
   * @param types the types that run on the grid; all others run at the home site
   * @param problem the problem
   * @throws BadInputException if no task has one of the types
   */
  public static CapacityModel ofTypes(Problem problem, Collection<String> types) {
    Set<String> knownTypes = new LinkedHashSet<>();
    problem.workflow().tasks().stream().map(Task::type).forEach(knownTypes::add);
    for (String type : types) {
      if (!knownTypes.contains(type)) {
        throw NameSuggestions.createUnknownNameException("task type", type, knownTypes);
      }
    }
    return new CapacityModel(
        problem, taskIndex -> types.contains(problem.workflow().task(taskIndex).type()));
  }

  private static boolean isExtraction(Workflow workflow, int taskIndex) {
    IntPredicate isShared = fileIndex -> workflow.readers().getRowSize(fileIndex) > 1;
    return workflow.parents().getRowSize(taskIndex) == 0
        && workflow.children().getRowSize(taskIndex) > 1
        && workflow.outputs().stream(taskIndex).anyMatch(isShared)
        && workflow.inputs().stream(taskIndex).filter(isShared).mapToLong(workflow::bytes).sum()
            > workflow.outputs().stream(taskIndex).mapToLong(workflow::bytes).sum();
  }

  /**
   * {@return one requirement per plan; for {@link DataPlan#RECOMPUTE} only if a shared file has a
   * writer}
   *
   * @param siteCount the number of sites; at least 1
   * @param thresholds the family sizes of the threshold and tiered plans
   */
  public List<Requirement> requirements(int siteCount, Thresholds thresholds) {
    if (siteCount < 1) {
      throw new BadInputException("the number of sites must be 1 or more, not " + siteCount);
    }
    BitSet recomputedTasks = findRecomputableWriters();
    return Arrays.stream(DataPlan.values())
        .filter(plan -> plan != DataPlan.RECOMPUTE || !recomputedTasks.isEmpty())
        .map(
            plan ->
                createPlacement(plan, thresholds, recomputedTasks)
                    .computeRequirement(plan, siteCount))
        .toList();
  }

  private DataPlacement createPlacement(DataPlan plan, Thresholds thresholds, BitSet writers) {
    BitSet placedTasks = (BitSet) gridTasks.clone();
    BitSet recomputedTasks = plan == DataPlan.RECOMPUTE ? writers : new BitSet();
    placedTasks.andNot(recomputedTasks);
    if (plan == DataPlan.TIERED) {
      gridTasks.stream()
          .filter(taskIndex -> families.getFamilyIndex(taskIndex) != ChainFamilyPartition.NONE)
          .filter(
              taskIndex ->
                  families.getChainCount(families.getFamilyIndex(taskIndex)) < thresholds.home())
          .forEach(placedTasks::clear);
    }
    int maxSingleSiteSize =
        switch (plan) {
          case BROADCAST, RECOMPUTE -> 0;
          case THRESHOLD, TIERED -> thresholds.spread();
          case GROUPED -> Integer.MAX_VALUE;
        };
    return new DataPlacement(
        problem,
        families,
        placedTasks,
        recomputedTasks,
        familyIndex -> families.getChainCount(familyIndex) > maxSingleSiteSize);
  }

  /**
   * Finds the writers of shared files, excluding parents of such writers, whose work would
   * multiply.
   */
  private BitSet findRecomputableWriters() {
    BitSet writers = new BitSet();
    IntStream.range(0, workflow.getFileCount())
        .filter(families::isShared)
        .map(workflow::getWriterIndex)
        .filter(writerIndex -> writerIndex != Workflow.NO_WRITER)
        .forEach(writers::set);
    Adjacency levels = workflow.getLevels();
    for (int position = levels.getValueCount() - 1; position >= 0; position--) {
      if (writers.get(levels.getValue(position))) {
        workflow.parents().stream(levels.getValue(position)).forEach(writers::clear);
      }
    }
    return writers;
  }
}
