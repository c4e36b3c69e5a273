package io.github.spanwright.heuristics.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.SchedulingException;
import io.github.spanwright.core.streaming.FrameCosts;
import io.github.spanwright.core.streaming.Loads;
import io.github.spanwright.core.streaming.Mapper;
import io.github.spanwright.core.streaming.MappingValidator;
import io.github.spanwright.heuristics.streaming.common.FeasibleHostFilter;
import io.github.spanwright.heuristics.streaming.greedy.CostObliviousMappers;
import io.github.spanwright.heuristics.streaming.search.Incumbent;
import io.github.spanwright.heuristics.streaming.search.MappingBranchAndBound;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks every mapper, the bound and the incremental loads against exhaustive enumeration on small
 * problems.
 */
class BruteForceTest {
  private static final int PROBLEM_COUNT = Integer.getInteger("spanwright.tinyStreams", 1200);

  private record SolvedProblem(Problem problem, long optimalPeriodTicks) {}

  private static final List<SolvedProblem> ALL_PROBLEMS =
      LongStream.range(0, PROBLEM_COUNT)
          .mapToObj(TinyStreams::createProblem)
          .map(problem -> new SolvedProblem(problem, TinyStreams.findOptimalPeriodTicks(problem)))
          .toList();

  private static final List<SolvedProblem> FEASIBLE_PROBLEMS =
      ALL_PROBLEMS.stream().filter(solved -> solved.optimalPeriodTicks() != Micros.NEVER).toList();

  static List<String> getMapperNames() {
    return Mappers.getRegistry().getNames();
  }

  @ParameterizedTest
  @MethodSource("getMapperNames")
  void mapsFeasibleAndRejectsInfeasibleProblems(String name) {
    Mapper mapper = Mappers.named(name);
    assertThat(FEASIBLE_PROBLEMS.size()).isBetween(PROBLEM_COUNT / 2, PROBLEM_COUNT - 10);
    for (SolvedProblem solved : ALL_PROBLEMS) {
      if (solved.optimalPeriodTicks() == Micros.NEVER) {
        assertThatThrownBy(() -> mapper.map(solved.problem()), solved.problem().name())
            .isInstanceOf(SchedulingException.class);
      } else {
        MappingValidator.validate(mapper.map(solved.problem()));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"exact", "best"})
  void findsOptimalPeriod(String name) {
    for (SolvedProblem solved : FEASIBLE_PROBLEMS) {
      assertThat(Mappers.named(name).map(solved.problem()).getPeriodTicks())
          .as(solved.problem().name())
          .isEqualTo(solved.optimalPeriodTicks());
    }
  }

  @Test
  void branchAndBoundFindsOptimumFromRandomStartWithoutBound() {
    for (SolvedProblem solved : FEASIBLE_PROBLEMS) {
      FeasibleHostFilter hostFilter = FeasibleHostFilter.of(solved.problem());
      Incumbent incumbent =
          new Incumbent(
              CostObliviousMappers.createRandomMapper(1)
                  .map("random", hostFilter, Progress.SILENT));
      assertThat(new MappingBranchAndBound(hostFilter, incumbent, 0).searchTree(1_000_000))
          .isTrue();
      assertThat(incumbent.getBottleneckTicks())
          .as(solved.problem().name())
          .isEqualTo(solved.optimalPeriodTicks());
    }
  }

  @Test
  void boundIsValidAndUsuallyTight() {
    int tightCount = 0;
    for (SolvedProblem solved : FEASIBLE_PROBLEMS) {
      double bound = FrameRateBound.of(solved.problem());
      double optimalFrameRate =
          FrameCosts.of(solved.problem()).computeFrameRate(solved.optimalPeriodTicks());
      assertThat(bound).as(solved.problem().name()).isGreaterThanOrEqualTo(optimalFrameRate);
      tightCount += bound == optimalFrameRate ? 1 : 0;
    }
    assertThat(tightCount).isGreaterThan(FEASIBLE_PROBLEMS.size() / 2);
  }

  @Test
  void loadsAreIndependentOfUpdateOrder() {
    Random random = new Random(1);
    for (SolvedProblem solved : FEASIBLE_PROBLEMS) {
      Problem problem = solved.problem();
      Loads loads = new Loads(problem);
      for (int updateIndex = 0; updateIndex < 40; updateIndex++) {
        int taskIndex = random.nextInt(problem.workflow().getTaskCount());
        int hostIndex = random.nextInt(problem.platform().getHostCount());
        if (loads.hostOf(taskIndex) != Loads.UNPLACED) {
          loads.remove(taskIndex);
        }
        long probedTicks = loads.probeAssignment(taskIndex, hostIndex, Micros.NEVER);
        if (probedTicks != Micros.NEVER) {
          assertThat(loads.assignTask(taskIndex, hostIndex)).isEqualTo(probedTicks);
        }
      }
      Loads recomputedLoads = loads.createEmptyCopy();
      for (int taskIndex = 0; taskIndex < problem.workflow().getTaskCount(); taskIndex++) {
        if (loads.hostOf(taskIndex) != Loads.UNPLACED) {
          recomputedLoads.assignTask(taskIndex, loads.hostOf(taskIndex));
        }
      }
      assertThat(getResourceLoads(loads))
          .as(problem.name())
          .isEqualTo(getResourceLoads(recomputedLoads));
    }
  }

  private static long[] getResourceLoads(Loads loads) {
    return IntStream.range(0, loads.getResourceCount()).mapToLong(loads::load).toArray();
  }
}
