package io.github.spanwright.core.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultDirectedWeightedGraph;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.junit.jupiter.api.Test;

class TaskGraphsTest {
  private final Graph<String, DefaultWeightedEdge> graph =
      new DefaultDirectedWeightedGraph<>(DefaultWeightedEdge.class);

  private void addEdge(String parent, String child, double bytes) {
    graph.addVertex(parent);
    graph.addVertex(child);
    graph.setEdgeWeight(graph.addEdge(parent, child), bytes);
  }

  private Workflow convertGraph() {
    return TaskGraphs.toWorkflow(
        "g", graph, id -> id, String::length, edge -> (long) graph.getEdgeWeight(edge));
  }

  @Test
  void roundTripsGraph() {
    addEdge("a", "bb", 7);
    addEdge("bb", "ccc", 0);
    Workflow workflow = convertGraph();
    assertThat(workflow.criticalPath()).isEqualTo(6);
    Graph<Task, DefaultWeightedEdge> convertedGraph = TaskGraphs.toGraph(workflow);
    assertThat(convertedGraph.edgeSet())
        .extracting(
            edge ->
                convertedGraph.getEdgeSource(edge).id()
                    + ">"
                    + convertedGraph.getEdgeTarget(edge).id()
                    + convertedGraph.getEdgeWeight(edge))
        .containsExactly("a>bb7.0", "bb>ccc0.0");
  }

  @Test
  void rejectsCycle() {
    addEdge("a", "b", 1);
    addEdge("b", "a", 1);
    assertThatThrownBy(this::convertGraph).hasMessageContaining("cycle: a -> b -> a");
  }
}
