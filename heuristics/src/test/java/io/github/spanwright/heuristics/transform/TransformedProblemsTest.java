package io.github.spanwright.heuristics.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.core.schedule.ScheduleValidator;
import io.github.spanwright.heuristics.Heuristics;
import io.github.spanwright.heuristics.RandomProblems;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the invariants of all transformations on random problems. */
class TransformedProblemsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "cluster[size=3]",
        "cluster-runtime[seconds=50]",
        "cluster-input[count=2]",
        "fuse",
        "recompute",
        "recompute[type=]",
        "recompute,cluster[size=2],fuse,recompute"
      })
  void preservesWorkDependenciesAndDeliveries(String variantList) {
    int changedCount = 0;
    for (int seed = 0; seed < 150; seed++) {
      Problem problem = RandomProblems.of(seed, 24);
      Transformed result = Transformations.named(variantList).apply(problem);
      Set<Task> coveredTasks = new HashSet<>();
      for (Task task : result.problem().workflow().tasks()) {
        coveredTasks.addAll(result.membersOf(task));
        assertDependenciesPreserved(result, task);
        assertWorkEqualsMemberSum(result, task);
      }
      assertThat(coveredTasks).hasSize(problem.workflow().getTaskCount());
      assertThat(getDeliveries(result.problem())).isEqualTo(getDeliveries(problem));
      ScheduleValidator.validate(Heuristics.named("mct").schedule(result.problem()));
      changedCount += result.members().getValueCount() > result.members().getRowCount() ? 1 : 0;
    }
    assertThat(changedCount).isGreaterThan(10);
  }

  private static void assertDependenciesPreserved(Transformed result, Task task) {
    Set<Task> completedTasks = new HashSet<>();
    task.parents().forEach(parent -> completedTasks.addAll(result.membersOf(parent)));
    Set<String> availableFileIds = new HashSet<>(task.inputs().stream().map(DataFile::id).toList());
    for (Task member : result.membersOf(task)) {
      assertThat(completedTasks.containsAll(member.parents())).isTrue();
      assertThat(member.inputs()).allMatch(file -> availableFileIds.contains(file.id()));
      completedTasks.add(member);
      member.outputs().forEach(file -> availableFileIds.add(file.id()));
    }
  }

  private static void assertWorkEqualsMemberSum(Transformed result, Task task) {
    List<Task> members = result.membersOf(task);
    assertThat(members)
        .allMatch(member -> member.cores() == task.cores() && member.release() <= task.release());
    for (int siteIndex : result.problem().platform().getComputeSiteIndexes()) {
      double expectedWork =
          members.stream()
              .mapToDouble(
                  member -> result.original().getCosts().getWorkSeconds(member.index(), siteIndex))
              .sum();
      assertThat(result.problem().getCosts().getWorkSeconds(task.index(), siteIndex))
          .isCloseTo(expectedWork, within(1e-9));
    }
  }

  private static List<String> getDeliveries(Problem problem) {
    return problem.workflow().files().stream()
        .filter(file -> file.deliverTo().isPresent())
        .map(file -> file.id() + file.bytes() + file.deliverTo() + file.replicas())
        .toList();
  }

  @Test
  void firstFitMatchesReferenceImplementation() {
    SplittableRandom random = new SplittableRandom(1);
    ClusterPartitioner partitioner =
        ClusterPartitioners.createByWork(Variant.parse("test[seconds=20]"));
    for (int taskCount = 1; taskCount < 70; taskCount++) {
      double[] work = random.ints(taskCount, 0, 25).asDoubleStream().toArray();
      List<Double> loads = new ArrayList<>();
      int[] expected = new int[taskCount];
      for (int taskIndex :
          IntStream.range(0, taskCount)
              .boxed()
              .sorted((a, b) -> Double.compare(work[b], work[a]))
              .toList()) {
        int binIndex = 0;
        while (binIndex < loads.size() && loads.get(binIndex) + work[taskIndex] > 20) {
          binIndex++;
        }
        if (binIndex == loads.size()) {
          loads.add(0.0);
        }
        loads.set(binIndex, loads.get(binIndex) + work[taskIndex]);
        expected[taskIndex] = binIndex;
      }
      assertThat(partitioner.assignClusters(work)).isEqualTo(expected);
    }
  }
}
