package io.github.spanwright.datasets.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LimitsTest extends ReaderTestBase {
  private static final String OVERSIZED_TOKEN = "x".repeat(4_200_000);

  @Test
  void rejectsNestingAboveDepthLimit() {
    assertReadRejected("{\"schemaVersion\": \"1.5\", \"x\": " + "[".repeat(200), "line 1", "(100)");
    assertReadRejected("<adag>" + "<a>".repeat(200), "line 1", "nested more than 100 deep");
    assertReadRejected(
        "pegasus: '5.0'\njobs: " + "[".repeat(200), "line 2", "nested more than 100 deep");
    assertReadRejected("digraph " + "{".repeat(200), "line 1", "nested more than 100 deep");
  }

  @Test
  void rejectsOversizedTokenWithLineNumber() {
    assertReadRejected("<adag>\n<job id='" + OVERSIZED_TOKEN, "line 2", "4,000,000 characters");
    assertReadRejected(
        "pegasus: '5.0'\njobs: '" + OVERSIZED_TOKEN, "line 2", "4,000,000 characters");
    assertReadRejected("digraph {\n\"" + OVERSIZED_TOKEN, "line 2", "4,000,000 characters");
    assertReadRejected(
        "1 1\n1" + "\n".repeat(1 << 20) + OVERSIZED_TOKEN, "line 1048578", "4,000,000 characters");
    assertReadRejected("id,runtime\n\"" + OVERSIZED_TOKEN.repeat(4), "16,000,000 characters");
  }

  @Test
  void acceptsManyShortTokens() {
    String comment = "x".repeat(1000);
    String jobs = "<job id='a' name='n'/>" + ("<!--" + comment + "-->").repeat(5000);
    assertThat(readWorkflow("<adag>" + jobs + "</adag>").getTaskCount()).isOne();
    assertThat(
            readWorkflow("digraph { a\n" + ("#" + comment + "\n").repeat(5000) + "}")
                .getTaskCount())
        .isOne();
  }

  @Test
  void rejectsExcessiveHostCountBeforeAllocation() {
    assertReadRejected(
        """
        {"format": "spanwright-problem/1", "tasks": [], "platform": {"sites": [{"id": "s",
          "hosts": [{"count": 2000000000}, {"count": 2000000000}, {"count": 294967297}]}]}}
        """,
        "4294967297 hosts; the limit is 4000000");
  }
}
