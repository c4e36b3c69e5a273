package io.github.spanwright.core.graph;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.FileBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.TaskBuilder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultDirectedWeightedGraph;
import org.jgrapht.graph.DefaultWeightedEdge;

/**
 * Converts between workflows and JGraphT graphs. A vertex is a task, and an edge leads from a
 * parent to its child.
 */
public final class TaskGraphs {
  private TaskGraphs() {}

  /**
   * {@return the workflow of a directed acyclic graph, with tasks in vertex order, in O(vertices +
   * edges)} Each edge with a positive size becomes one file.
   *
   * @param <V> the vertex type
   * @param <E> the edge type
   * @param name the name of the workflow
   * @param graph the dependencies
   * @param idFunction returns a unique task id for a vertex
   * @param workFunction returns a vertex's seconds at speed 1
   * @param bytesFunction returns the bytes that an edge transfers
   * @throws BadInputException if the graph is undirected or cyclic
   */
  public static <V, E> Workflow toWorkflow(
      String name,
      Graph<V, E> graph,
      Function<? super V, String> idFunction,
      ToDoubleFunction<? super V> workFunction,
      ToLongFunction<? super E> bytesFunction) {
    if (!graph.getType().isDirected()) {
      throw new BadInputException("graph '" + name + "' is undirected; give its edges a direction");
    }
    WorkflowBuilder workflow = Workflow.builder(name);
    Map<V, TaskBuilder> tasks = new HashMap<>();
    for (V vertex : graph.vertexSet()) {
      tasks.put(
          vertex, workflow.task(idFunction.apply(vertex)).work(workFunction.applyAsDouble(vertex)));
    }
    int fileCount = 0;
    for (E edge : graph.edgeSet()) {
      TaskBuilder parent = Objects.requireNonNull(tasks.get(graph.getEdgeSource(edge)));
      TaskBuilder child = Objects.requireNonNull(tasks.get(graph.getEdgeTarget(edge)));
      long sizeBytes = bytesFunction.applyAsLong(edge);
      child.after(parent);
      if (sizeBytes != 0) {
        FileBuilder file = workflow.file(createEdgeFileId(fileCount++), sizeBytes);
        parent.writes(file);
        child.reads(file);
      }
    }
    return workflow.build();
  }

  /**
   * {@return the id of the file that represents an edge}
   *
   * @param edgeIndex the edge's index among the edges with a positive size
   */
  public static String createEdgeFileId(int edgeIndex) {
    return "edge" + edgeIndex;
  }

  /**
   * {@return a new task graph, in O(tasks + edges)} An edge's weight is the number of bytes that
   * the child reads from the parent.
   *
   * @param workflow the workflow
   */
  public static Graph<Task, DefaultWeightedEdge> toGraph(Workflow workflow) {
    Graph<Task, DefaultWeightedEdge> graph =
        new DefaultDirectedWeightedGraph<>(DefaultWeightedEdge.class);
    workflow.tasks().forEach(graph::addVertex);
    for (Task child : workflow.tasks()) {
      computeBytesByParent(child)
          .forEach(
              (parent, bytes) ->
                  graph.setEdgeWeight(graph.addEdge(parent, child), bytes.doubleValue()));
    }
    return graph;
  }

  /**
   * {@return the number of bytes that the task reads from each parent, in parent order}
   *
   * @param task the task
   */
  public static Map<Task, Long> computeBytesByParent(Task task) {
    Map<Task, Long> bytesByParent = new LinkedHashMap<>();
    task.parents().forEach(parent -> bytesByParent.put(parent, 0L));
    for (DataFile file : task.inputs()) {
      file.writer().ifPresent(writer -> bytesByParent.merge(writer, file.bytes(), Long::sum));
    }
    return bytesByParent;
  }
}
