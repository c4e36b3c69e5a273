package io.github.spanwright.heuristics.streaming;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.streaming.Mapper;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.heuristics.streaming.common.FeasibleHostFilter;
import io.github.spanwright.heuristics.streaming.common.MappingAlgorithm;
import java.time.Duration;
import java.util.Optional;

/**
 * Adapts a {@link MappingAlgorithm} to {@link Mapper}, adding a name and the feasibility checks
 * common to all mappers.
 */
record NamedMapper(String name, MappingAlgorithm algorithm) implements Mapper {
  @Override
  public Mapper withTimeLimit(Duration timeLimit) {
    return algorithm instanceof PortfolioMapper portfolio && !portfolio.searchOptions().explicit()
        ? new NamedMapper(name, portfolio.withTimeLimit(timeLimit))
        : Mapper.super.withTimeLimit(timeLimit);
  }

  @Override
  public Optional<String> describeExcessiveCost(Problem problem) {
    return algorithm.isSlowOn(problem)
        ? Optional.of("may take long at this size")
        : Optional.empty();
  }

  @Override
  public Mapping map(Problem problem, Progress progress) {
    Progress.throwIfInterrupted();
    return algorithm.map(name, FeasibleHostFilter.of(problem), progress);
  }
}
