package io.github.spanwright.datasets.format.dot;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.format.assembly.ParsedWorkflow;
import io.github.spanwright.datasets.text.InputFile;
import io.github.spanwright.datasets.text.InputLimits;
import io.github.spanwright.datasets.text.TokenLengthLimitingReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Parses a directed graph in DOT, with the scoping rules of Graphviz.
 *
 * <p>JGraphT's importer is not used: it reports no line for an invalid weight, accepts an
 * undirected graph as directed, and loses the edges of {@code a -> {b c}} if b and c are already
 * declared.
 */
public final class DotReader {
  private static final Pattern HEADER =
      Pattern.compile(
          "(?im)(^|\\*/)[ \\t]*+(strict\\s++)?(di)?graph\\b\\s*+(\"|[^\\s{]*+\\s*+(\\{|/[/*]|\\z))");
  private static final int HEADER_SEARCH_LENGTH = 1 << 16;

  private final DotLexer lexer;
  private final DotGraph graph;

  /** A graph or subgraph. A named subgraph keeps its nodes and defaults when it is reopened. */
  private static final class Scope {
    final Map<String, Scope> subgraphs = new HashMap<>();
    final Set<Integer> nodes = new TreeSet<>();
    DotAttributes nodeDefaults = DotAttributes.NONE;
    DotAttributes edgeDefaults = DotAttributes.NONE;
  }

  /** An open scope, with the defaults that are in effect in it. */
  private record Context(
      Scope scope, DotAttributes nodeDefaults, DotAttributes edgeDefaults, int depth) {
    Context enterScope(Scope innerScope, int innerDepth) {
      return new Context(
          innerScope,
          nodeDefaults.merge(innerScope.nodeDefaults),
          edgeDefaults.merge(innerScope.edgeDefaults),
          innerDepth);
    }
  }

  private DotReader(DotLexer lexer) throws IOException {
    this.lexer = lexer;
    lexer.advanceToken();
    graph = new DotGraph(lexer.skipToken("strict"));
  }

  public static boolean matchesFormat(String filePrefix) {
    return HEADER
        .matcher(filePrefix)
        .region(0, Math.min(filePrefix.length(), HEADER_SEARCH_LENGTH))
        .find();
  }

  /**
   * Reads the graph. An edge's {@code Weight} is in seconds if {@code edgeWeightsAreTimes}, else in
   * bytes.
   */
  public static ParsedWorkflow read(InputFile file, boolean edgeWeightsAreTimes)
      throws IOException {
    DotReader reader = new DotReader(new DotLexer(new TokenLengthLimitingReader(file)));
    reader.parseGraph();
    return reader.graph.toWorkflow(file.getFileName(), edgeWeightsAreTimes);
  }

  private void parseGraph() throws IOException {
    if (lexer.isToken("graph")) {
      throw lexer.createError(
          "the graph is undirected; write 'digraph', and '->' from parent to child");
    }
    lexer.expectToken("digraph");
    if (!lexer.isToken("{")) {
      lexer.readId();
    }
    parseBlock(new Context(new Scope(), DotAttributes.NONE, DotAttributes.NONE, 0));
    lexer.skipToken(";");
    if (!lexer.isAtEnd()) {
      throw lexer.createUnexpectedTokenError("nothing after the graph");
    }
  }

  private void parseBlock(Context initialContext) throws IOException {
    if (initialContext.depth() > InputLimits.MAX_NESTING_DEPTH) {
      throw lexer.createError(InputLimits.formatDepthError("subgraphs"));
    }
    lexer.expectToken("{");
    Context context = initialContext;
    Scope scope = context.scope();
    while (!lexer.skipToken("}")) {
      if (lexer.isAtEnd()) {
        throw lexer.createUnexpectedTokenError("'}'");
      } else if (lexer.skipToken("node")) {
        scope.nodeDefaults = scope.nodeDefaults.merge(parseAttributes(true));
        context = context.enterScope(scope, context.depth());
      } else if (lexer.skipToken("edge")) {
        scope.edgeDefaults = scope.edgeDefaults.merge(parseAttributes(true));
        context = context.enterScope(scope, context.depth());
      } else if (lexer.skipToken("graph")) {
        parseAttributes(false);
      } else if (!lexer.skipToken(";")) {
        parseStatement(context);
      }
    }
  }

  /** Parses a list of nodes, a subgraph, or a chain of edges between those. */
  private void parseStatement(Context context) throws IOException {
    boolean startsWithSubgraph = lexer.isToken("subgraph") || lexer.isToken("{");
    List<Collection<Integer>> operands = new ArrayList<>();
    do {
      Collection<Integer> operand = parseOperand(context);
      operands.add(operand);
      if (context.depth() > 0) {
        context.scope().nodes.addAll(operand);
      }
    } while (lexer.skipToken("->"));
    if (lexer.isToken("--")) {
      throw lexer.createError("the edge is undirected; write '->' from parent to child");
    }
    // Graphviz ignores attributes that follow a standalone subgraph.
    DotAttributes attributes = parseAttributes(operands.size() > 1 || !startsWithSubgraph);
    if (operands.size() == 1 && !startsWithSubgraph) {
      operands.get(0).forEach(nodeIndex -> graph.updateNode(nodeIndex, attributes));
    }
    for (int i = 1; i < operands.size(); i++) {
      addEdges(
          operands.get(i - 1),
          operands.get(i),
          attributes,
          context.edgeDefaults().merge(attributes));
    }
  }

  private void addEdges(
      Collection<Integer> sources,
      Collection<Integer> targets,
      DotAttributes attributes,
      DotAttributes attributesWithDefaults) {
    if (graph.getEdgeCount() + (long) sources.size() * targets.size() > DotGraph.MAX_EDGE_COUNT) {
      throw lexer.createError("the graph has more than 20 million edges");
    }
    for (int sourceIndex : sources) {
      targets.forEach(
          targetIndex ->
              graph.addEdge(sourceIndex, targetIndex, attributes, attributesWithDefaults));
    }
  }

  /** Parses a subgraph or a comma-separated list of nodes, and returns the node indexes. */
  private Collection<Integer> parseOperand(Context context) throws IOException {
    if (lexer.skipToken("subgraph") || lexer.isToken("{")) {
      Scope subgraph =
          lexer.isToken("{")
              ? new Scope()
              : context.scope().subgraphs.computeIfAbsent(lexer.readId(), name -> new Scope());
      parseBlock(context.enterScope(subgraph, context.depth() + 1));
      return subgraph.nodes;
    }
    List<Integer> nodes = new ArrayList<>();
    do {
      int lineNumber = lexer.getLineNumber();
      String id = lexer.readId();
      if (lexer.skipToken("=")) {
        lexer.readId();
        return List.of();
      }
      nodes.add(graph.addNode(id, lineNumber, context.nodeDefaults()));
      while (lexer.skipToken(":")) {
        lexer.readId();
      }
    } while (lexer.skipToken(","));
    return nodes;
  }

  private DotAttributes parseAttributes(boolean retainValues) throws IOException {
    Map<String, String> values = new HashMap<>();
    while (lexer.skipToken("[")) {
      while (!lexer.skipToken("]")) {
        int lineNumber = lexer.getLineNumber();
        String name = lexer.readId();
        lexer.expectToken("=");
        String value = lexer.readId();
        try {
          if (retainValues) {
            DotAttributes.putAttribute(values, name, value);
          }
        } catch (BadInputException e) {
          throw new BadInputException("line " + lineNumber + ": " + e.getMessage(), e);
        }
        if (!lexer.skipToken(",")) {
          lexer.skipToken(";");
        }
      }
    }
    return values.isEmpty() ? DotAttributes.NONE : new DotAttributes(Map.copyOf(values));
  }
}
