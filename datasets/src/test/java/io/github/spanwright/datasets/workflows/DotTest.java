package io.github.spanwright.datasets.workflows;

import static io.github.spanwright.datasets.RejectionAssertions.assertRejected;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.datasets.Platforms;
import org.junit.jupiter.api.Test;

class DotTest extends ReaderTestBase {
  @Test
  void parsesFullDotSyntax() {
    Workflow workflow =
        readWorkflow(
            """
            # from a preprocessor
            /* a */ DiGraph "g" {
              rankdir=LR; graph [label=<<b>x</b>>]
              node [weight=2] edge [WEIGHT="10"]
              a [Weight=1.5, label="one; }"] // first
              b; c
              a:out -> { b c } -> "d \\"x\\"" + "y" [color=red]
              subgraph s { node [Weight=7]; e }
              c->e->f [Weight=0]
            }
            """);
    assertThat(workflow.tasks())
        .extracting(Task::id)
        .containsExactly("a", "b", "c", "d \"x\"y", "e", "f");
    assertThat(workflow.tasks())
        .extracting(Task::work)
        .containsExactly(1.5, 2.0, 2.0, 2.0, 7.0, 2.0);
    assertThat(getParentIds(workflow, "d \"x\"y")).containsExactly("b", "c");
    assertThat(getParentIds(workflow, "f")).containsExactly("e");
    assertThat(workflow.files()).extracting(DataFile::bytes).containsExactly(10L, 10L, 10L, 10L);
  }

  @Test
  void duplicateEdgeAddsFileUnlessGraphIsStrict() {
    String graph = "digraph { a -> b [Weight=1]; a -> b [Weight=2] }";
    assertThat(readWorkflow(graph).files()).extracting(DataFile::bytes).containsExactly(1L, 2L);
    assertThat(readWorkflow("strict " + graph).files())
        .extracting(DataFile::bytes)
        .containsExactly(2L);
  }

  @Test
  void errorsIncludeLineNumber() {
    assertReadRejected("graph {\na -- b }", "line 1", "undirected");
    assertReadRejected("digraph {\r\na\r\nb [Weight=x] }", "line 3", "'x'");
    assertReadRejected("digraph {\na -> b\n", "line 3", "the end of the file");
    assertReadRejected("digraph {\n\"a -> b }\n\n", "line 2", "never closed");
    assertReadRejected("digraph {\na -> b -> a }", "line 2", "cycle");
    assertReadRejected("digraph " + "{".repeat(10_000), "nested");
  }

  @Test
  void identicalPlatformIsGigabitFullMesh() {
    Platform platform = Platforms.load("identical:4");
    assertThat(platform.getHostCount()).isEqualTo(platform.getSiteCount()).isEqualTo(4);
    assertThat(platform.links())
        .hasSize(6)
        .allMatch(link -> link.bandwidth() == 125e6 && !link.contention());
    assertThat(Platforms.load("identical:2[bandwidth=1e6]").links().get(0).bandwidth())
        .isEqualTo(1e6);
    assertRejected(() -> Platforms.load("identical:0"), "sites");
    assertRejected(() -> Platforms.load("identical:9999"), "at most 512");
  }
}
