package io.github.spanwright.benchmarks.report.mapping;

import io.github.spanwright.benchmarks.report.figure.Axis;
import io.github.spanwright.benchmarks.report.figure.Figure;
import io.github.spanwright.benchmarks.report.figure.HorizontalBarChart;
import io.github.spanwright.benchmarks.report.figure.Palette;
import io.github.spanwright.benchmarks.table.ColumnUnit;
import io.github.spanwright.core.model.Channel;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.streaming.Bottleneck;
import io.github.spanwright.core.streaming.Loads;
import io.github.spanwright.core.streaming.Mapping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The graph figure and the load figure of one mapping. Both highlight the bottleneck. */
public record MappingFigures(Figure graphFigure, Figure loadFigure) {
  private static final int MAX_RESOURCE_COUNT = 12;

  public static MappingFigures of(Mapping mapping) {
    Loads loads = new Loads(mapping.problem());
    for (int taskIndex = 0; taskIndex < mapping.problem().workflow().getTaskCount(); taskIndex++) {
      loads.assignTask(taskIndex, mapping.hostOf(taskIndex));
    }
    // The sort is stable, so on a tie the first resource is still the bottleneck of the mapping.
    List<Integer> busiestResources =
        IntStream.range(0, loads.getResourceCount())
            .filter(resourceIndex -> loads.load(resourceIndex) > 0)
            .boxed()
            .sorted(Comparator.comparingLong(resourceIndex -> -loads.load(resourceIndex)))
            .limit(MAX_RESOURCE_COUNT)
            .toList();
    String captionPrefix =
        "The mapping of %s by %s".formatted(mapping.problem().name(), mapping.heuristic());
    MappingGraph graph =
        MappingGraphBuilder.of(mapping, busiestResources.isEmpty() ? -1 : busiestResources.get(0));
    return new MappingFigures(
        GraphChart.of(
            graph,
            busiestResources.isEmpty()
                ? "none"
                : formatResourceName(mapping, busiestResources.get(0)),
            captionPrefix + ". " + describeGraph(mapping, graph)),
        createLoadFigure(mapping, loads, busiestResources, captionPrefix));
  }

  private static String describeGraph(Mapping mapping, MappingGraph graph) {
    String nodeDescription =
        graph.grouped()
            ? "Tasks are grouped into boxes by level and site; edges within a layer are omitted."
            : "Each box is a task, with its host if the label fits.";
    String bottleneckDescription =
        mapping
            .bottleneck()
            .map(
                bottleneck ->
                    bottleneck instanceof Bottleneck.OnHost
                        ? " The marked tasks run on the host that sets the frame rate."
                        : " Files between the framed boxes cross the link that sets the frame rate.")
            .orElse("");
    return nodeDescription + bottleneckDescription;
  }

  private static Figure createLoadFigure(
      Mapping mapping, Loads loads, List<Integer> busiestResources, String captionPrefix) {
    List<HorizontalBarChart.Row> bars = new ArrayList<>();
    for (int resourceIndex : busiestResources) {
      double seconds = loads.getFrameCosts().toSeconds(loads.load(resourceIndex));
      String color =
          resourceIndex < mapping.problem().platform().getHostCount() ? Palette.BLUE : Palette.GRAY;
      bars.add(
          new HorizontalBarChart.Row(
              formatResourceName(mapping, resourceIndex),
              seconds,
              ColumnUnit.SECONDS.format(seconds),
              bars.isEmpty() ? Palette.ALERT : color));
    }
    return new HorizontalBarChart(
            bars,
            Axis.createLinear(
                "time per frame",
                ColumnUnit.SECONDS,
                0,
                loads.getFrameCosts().toSeconds(mapping.getPeriodTicks())),
            Optional.empty())
        .renderBars(captionPrefix + ": its busiest hosts and links. The first is the bottleneck.");
  }

  private static String formatResourceName(Mapping mapping, int resourceIndex) {
    Platform platform = mapping.problem().platform();
    if (resourceIndex < platform.getHostCount()) {
      return "host " + platform.host(resourceIndex);
    }
    Channel channel = platform.getNetwork().getChannel(resourceIndex - platform.getHostCount());
    return "link " + channel.from() + " → " + channel.to();
  }
}
