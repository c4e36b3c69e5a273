package io.github.spanwright.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.spanwright.core.metrics.CompletedTransferTable;
import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.simulation.scenario.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the engine's transfer completion times with reference values from SimGrid. */
class FlowCasesTest {
  private static final Map<String, List<String[]>> CASES = readCases();

  private static Map<String, List<String[]>> readCases() {
    try (InputStream input = FlowCasesTest.class.getResourceAsStream("/flows.txt")) {
      return new String(input.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> line.split(" "))
          .collect(Collectors.groupingBy(fields -> fields[1], TreeMap::new, Collectors.toList()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Set<String> getCaseNames() {
    return CASES.keySet();
  }

  private static List<String[]> getRecords(String caseName, String recordType) {
    return CASES.get(caseName).stream().filter(fields -> fields[0].equals(recordType)).toList();
  }

  /**
   * Models each link between two dedicated routers, and connects the routes with links of
   * effectively unlimited bandwidth.
   */
  @ParameterizedTest
  @MethodSource("getCaseNames")
  void matchesSimGridWithinTwoMicroseconds(String caseName) {
    PlatformBuilder platform = Platform.builder();
    List<String[]> links = getRecords(caseName, "link");
    for (int i = 0; i < links.size(); i++) {
      Link link = Link.between("in" + i, "out" + i, Double.parseDouble(links.get(i)[2]));
      platform.router(link.from()).router(link.to());
      platform.link(link.withLatency(Double.parseDouble(links.get(i)[3])).asOneWay());
    }
    WorkflowBuilder workflow = Workflow.builder(caseName);
    List<String[]> flows = getRecords(caseName, "flow");
    Set<Link> connectorLinks = new LinkedHashSet<>();
    for (int i = 0; i < flows.size(); i++) {
      String[] flow = flows.get(i);
      List<String> route = new ArrayList<>(List.of("source" + i));
      Stream.of(flow).skip(5).forEach(link -> route.addAll(List.of("in" + link, "out" + link)));
      route.add("target" + i);
      for (int nodeIndex = 0; nodeIndex < route.size(); nodeIndex += 2) {
        connectorLinks.add(
            Link.between(route.get(nodeIndex), route.get(nodeIndex + 1), 1e18).asOneWay());
      }
      platform.site("source" + i).site("target" + i).route(route.toArray(String[]::new));
      workflow
          .file("f" + i, Long.parseLong(flow[3]))
          .at("source" + i, Double.parseDouble(flow[2]))
          .deliverTo("target" + i);
    }
    connectorLinks.forEach(platform::link);
    CompletedTransferTable transfers =
        Simulation.of(Problem.of(workflow.build(), platform.build()), Scenario.IDEAL)
            .run("none", grid -> tasks -> {})
            .run()
            .transfers();
    assertThat(transfers.size()).isEqualTo(flows.size());
    for (int i = 0; i < transfers.size(); i++) {
      assertThat(Micros.toSeconds(transfers.getArrivalMicros(i)))
          .isCloseTo(Double.parseDouble(flows.get(transfers.getFileIndex(i, 0))[4]), within(2e-6));
    }
  }
}
