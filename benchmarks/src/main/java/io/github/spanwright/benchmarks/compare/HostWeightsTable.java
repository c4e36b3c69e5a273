package io.github.spanwright.benchmarks.compare;

import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.benchmarks.table.Table;
import io.github.spanwright.benchmarks.table.TableColumn;
import io.github.spanwright.core.bound.HostWeights;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.heuristics.bound.Bounds;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The table of the host weights that certify the linear relaxation bound, normalized to a maximum
 * of 1.
 */
public final class HostWeightsTable {
  private HostWeightsTable() {}

  /**
   * {@return a table with one row per pool index} Solves the linear relaxation.
   *
   * @param problem the problem
   */
  public static Table<Integer> of(Problem problem) {
    Platform platform = problem.platform();
    HostWeights weights = Bounds.hostWeights(problem);
    List<Integer> poolIndexes = IntStream.range(0, platform.getPoolCount()).boxed().toList();
    double maxWeight =
        poolIndexes.stream().mapToDouble(weights::getWeight).reduce(Double.MIN_NORMAL, Math::max);
    List<TableColumn<Integer>> columns =
        List.of(
            TableColumn.ofText(
                "site", poolIndex -> platform.getSiteId(platform.getSiteOfPool(poolIndex))),
            new TableColumn<>(
                "hosts", "hosts", ColumnUnit.COUNT, poolIndex -> platform.pool(poolIndex).count()),
            new TableColumn<>("speed", "speed", ColumnUnit.NUMBER, problem.getCosts()::getSpeed),
            new TableColumn<>(
                "weight",
                "weight",
                ColumnUnit.NUMBER,
                poolIndex -> weights.getWeight(poolIndex) / maxWeight));
    String formattedBound = ColumnUnit.SECONDS.format(weights.bound().seconds());
    return Table.of(columns, poolIndexes)
        .withCaption(
            poolIndex -> List.of(problem.name() + ": these weights prove " + formattedBound));
  }
}
