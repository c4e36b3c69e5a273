package io.github.spanwright.benchmarks.report.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Channel;
import io.github.spanwright.core.model.Network;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.streaming.Bottleneck;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.heuristics.streaming.Mappers;
import org.junit.jupiter.api.Test;

class MappingGraphBuilderTest {
  private static Mapping createMapping(String datasetName, String mapperName) {
    return Mappers.named(mapperName).map(Datasets.load(datasetName));
  }

  @Test
  void marksTasksOnBottleneckHost() {
    Mapping mapping = createMapping("stream-04", "round-robin");
    MappingGraph graph = MappingGraphBuilder.of(mapping, mapping.hostOf(5));
    assertThat(graph.nodes()).hasSize(13);
    assertThat(graph.edges()).hasSize(24).noneMatch(MappingGraph.Edge::marked);
    assertThat(
            graph.nodes().stream().filter(MappingGraph.Node::marked).map(MappingGraph.Node::name))
        .containsExactlyInAnyOrderElementsOf(
            mapping.problem().workflow().tasks().stream()
                .filter(task -> mapping.hostOf(task.index()) == mapping.hostOf(5))
                .map(Task::id)
                .toList());
  }

  @Test
  void marksEdgesCrossingBottleneckLink() {
    Mapping mapping = createMapping("stream-04", "round-robin");
    Channel bottleneckChannel = ((Bottleneck.OnLink) mapping.bottleneck().orElseThrow()).channel();
    Platform platform = mapping.problem().platform();
    Network network = platform.getNetwork();
    int channelIndex =
        network.findChannelIndex(
            network.getNodeIndex(bottleneckChannel.from()),
            network.getNodeIndex(bottleneckChannel.to()));
    MappingGraph graph = MappingGraphBuilder.of(mapping, platform.getHostCount() + channelIndex);
    assertThat(graph.edges().stream().filter(MappingGraph.Edge::marked))
        .isNotEmpty()
        .allSatisfy(
            edge -> {
              assertThat(graph.nodes().get(edge.sourceIndex()).location())
                  .isEqualTo(bottleneckChannel.from() + "/0");
              assertThat(graph.nodes().get(edge.targetIndex()).location())
                  .isEqualTo(bottleneckChannel.to() + "/0");
            });
    assertThat(MappingFigures.of(mapping).graphFigure().option())
        .contains("bottleneck: link " + bottleneckChannel.from() + " → " + bottleneckChannel.to());
  }

  @Test
  void groupsTasksOfLargeWorkflow() {
    Mapping mapping = createMapping("cybershake-stream", "greedy");
    MappingGraph graph = MappingGraphBuilder.of(mapping, mapping.hostOf(100));
    assertThat(graph.nodes()).hasSizeLessThan(100).anyMatch(MappingGraph.Node::marked);
    int taskCount =
        graph.nodes().stream()
            .filter(node -> !node.storage())
            .mapToInt(
                node ->
                    node.name().endsWith(" tasks")
                        ? Integer.parseInt(node.name().split(" ")[0])
                        : 1)
            .sum();
    assertThat(taskCount).isEqualTo(mapping.problem().workflow().getTaskCount());
  }
}
