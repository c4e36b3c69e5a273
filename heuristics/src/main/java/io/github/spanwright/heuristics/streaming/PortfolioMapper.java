package io.github.spanwright.heuristics.streaming;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.heuristics.search.effort.Effort;
import io.github.spanwright.heuristics.search.effort.SearchBudget;
import io.github.spanwright.heuristics.search.effort.SearchOptions;
import io.github.spanwright.heuristics.streaming.common.FeasibleHostFilter;
import io.github.spanwright.heuristics.streaming.common.MappingAlgorithm;
import io.github.spanwright.heuristics.streaming.greedy.GreedyMapper;
import io.github.spanwright.heuristics.streaming.greedy.Streamline;
import io.github.spanwright.heuristics.streaming.ldp.Ldp;
import io.github.spanwright.heuristics.streaming.search.BreakoutLocalSearch;
import io.github.spanwright.heuristics.streaming.search.Incumbent;
import io.github.spanwright.heuristics.streaming.search.MappingAnnealer;
import io.github.spanwright.heuristics.streaming.search.MappingBranchAndBound;
import java.time.Duration;
import java.util.concurrent.CancellationException;

/**
 * Starts from the best mapping of {@link Ldp}, {@link GreedyMapper} and {@link Streamline}, and
 * improves it with {@link MappingAnnealer} for one sixth of the steps, then with {@link
 * BreakoutLocalSearch}. Stops early at the {@link FrameRateBound}, or if {@link
 * MappingBranchAndBound}, which receives 50% additional steps on a small problem, proves the
 * mapping optimal.
 *
 * <p>A step evaluates one task on one host. Effort is counted in steps, so a seed gives the same
 * result on any machine. When interrupted, it returns the incumbent and leaves the interrupt flag
 * set; the result is worse than LDP's only if LDP had not completed. Under a time limit, it repeats
 * the search and doubles the step count each time.
 */
record PortfolioMapper(MappingAlgorithm initialAlgorithm, SearchOptions searchOptions)
    implements MappingAlgorithm {
  static final int DEFAULT_STEP_COUNT = 6_000_000;

  PortfolioMapper withTimeLimit(Duration timeLimit) {
    return new PortfolioMapper(initialAlgorithm, searchOptions.withTimeLimit(timeLimit));
  }

  @Override
  public Mapping map(String name, FeasibleHostFilter hostFilter, Progress progress) {
    Effort effort = searchOptions.effort();
    SearchBudget budget = effort.start(progress);
    Problem problem = hostFilter.getProblem();
    Incumbent incumbent = Incumbent.createGreedy(name, hostFilter);
    try {
      incumbent.updateIfBetter(new Streamline().map(name, hostFilter, Progress.SILENT));
      incumbent.updateIfBetter(initialAlgorithm.map(name, hostFilter, Progress.SILENT));
      long lowerBoundTicks = FrameRateBound.computeMinPeriodTicks(hostFilter);
      boolean hasTimeLimit = effort.timeLimit().isPresent();
      long stepCount = hasTimeLimit ? DEFAULT_STEP_COUNT : effort.steps();
      if (problem.workflow().getTaskCount() <= ExactMapper.MAX_TASK_COUNT
          && MappingBranchAndBound.proveOptimality(
              hostFilter, incumbent, lowerBoundTicks, stepCount / 2)) {
        return incumbent.getMapping();
      }
      Progress searchProgress =
          hasTimeLimit ? (completedCount, totalCount) -> throwIfExhausted(budget) : progress;
      improveIncumbent(incumbent, lowerBoundTicks, stepCount, effort.seed(), searchProgress);
      while (hasTimeLimit
          && incumbent.getBottleneckTicks() > lowerBoundTicks
          && !budget.isExhausted()) {
        stepCount *= 2;
        improveIncumbent(
            incumbent, lowerBoundTicks, stepCount, budget.getRandom().nextLong(), searchProgress);
      }
      return incumbent.getMapping();
    } catch (CancellationException e) {
      return incumbent.getMapping();
    }
  }

  private static void improveIncumbent(
      Incumbent incumbent, long lowerBoundTicks, long stepCount, long seed, Progress progress) {
    long annealingStepCount = stepCount / 6;
    MappingAnnealer.runAnnealing(
        incumbent,
        lowerBoundTicks,
        annealingStepCount,
        seed,
        (completedCount, totalCount) -> progress.update(completedCount, stepCount));
    new BreakoutLocalSearch(incumbent, lowerBoundTicks, seed)
        .runSearch(
            stepCount - annealingStepCount,
            (completedCount, totalCount) ->
                progress.update(annealingStepCount + completedCount, stepCount));
  }

  private static void throwIfExhausted(SearchBudget budget) {
    if (budget.isExhausted()) {
      throw new CancellationException("the time limit was reached");
    }
  }
}
