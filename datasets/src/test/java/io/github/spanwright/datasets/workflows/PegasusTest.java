package io.github.spanwright.datasets.workflows;

import static io.github.spanwright.datasets.RejectionAssertions.assertRejected;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Command;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import java.util.List;
import org.junit.jupiter.api.Test;

class PegasusTest extends ReaderTestBase {
  private static final String DAX =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <adag xmlns="http://pegasus.isi.edu/schema/DAX" version="3.6" name="w">
        <file name="in"><metadata key="size">5000000000</metadata></file>
        <job id="a" name="cut">
          <argument>-i <file name="in"/> "two words" a&amp;b</argument>
          <uses name="in" link="input"/>
          <uses name="out" link="output" size="7"/>
        </job>
        <dax id="b" file="inner.dax"><profile namespace="pegasus" key="runtime">2</profile></dax>
        <executable name="cut">
          <profile namespace="pegasus" key="runtime">1.5</profile>
          <pfn url="file:///bin/cut" site="local"/>
        </executable>
        <child ref="b"><parent ref="a"/></child>
      </adag>
      """;

  private static final String YAML =
      """
      pegasus: "5.0"
      x-shared: &timed {profiles: {pegasus: {runtime: 2}}}
      jobDependencies:
      - {id: a, children: [b]}
      jobs:
      - type: job
        id: a
        name: cut
        arguments: [-i in, '"two words"', a&b]
        uses:
        - {lfn: in, type: input}
        - {lfn: out, type: output, size: 7}
      - {<<: *timed, type: pegasusWorkflow, id: b, file: inner.yml}
      replicaCatalog:
        replicas: [{lfn: in, metadata: {size: 5000000000}}]
      transformationCatalog:
        transformations:
        - {name: cut, profiles: {pegasus: {runtime: "1.5"}}, sites: [{name: local, pfn: /bin/cut}]}
      """;

  @Test
  void parsesDaxAndYamlToSameWorkflow() {
    for (String text : List.of(DAX, YAML)) {
      notices.clear();
      Workflow workflow = readWorkflow(text);
      assertThat(workflow.tasks()).extracting(Task::work).containsExactly(1.5, 2.0);
      assertThat(workflow.task("a").command())
          .contains(new Command("/bin/cut", List.of("-i", "in", "two words", "a&b")));
      assertThat(formatInputs(workflow, "a")).containsExactly("in:5000000000");
      assertThat(getParentIds(workflow, "b")).containsExactly("a");
      assertThat(notices)
          .containsExactly("sub-workflows that are not expanded, each counted as one task: 1");
    }
  }

  @Test
  void rejectsTruncatedDaxWithLocation() {
    for (int endIndex = 1; endIndex < DAX.strip().length(); endIndex += 7) {
      String truncatedText = DAX.substring(0, endIndex);
      assertRejected(() -> readWorkflow(truncatedText), "not valid XML");
    }
    assertReadRejected(DAX.substring(0, DAX.indexOf("</job>")), "line 8");
  }

  @Test
  void invalidValueErrorsIncludeLineNumber() {
    assertReadRejected(DAX.replace("\"7\"", "\"7d\""), "line 7", "a size must be a number", "'7d'");
    assertReadRejected(DAX.replace("\"output\"", "\"outpt\""), "line 7", "'outpt'");
    assertReadRejected(DAX.replace("ref=\"a\"", "ref=\"z\""), "line 14", "no task 'z'");
    assertReadRejected("<html></html>", "line 1", "'html'");
    assertReadRejected(YAML.replace("size: 7", "size: big"), "line 12", "'big'");
    assertReadRejected(YAML.substring(0, YAML.indexOf("input}")), "line 11", "not valid YAML");
    assertReadRejected(YAML.replace("  id: a\n", ""), "line 6", "'id'");
    assertReadRejected(YAML.replace("5.0", "6.0"), "line 1", "'6.0'");
  }

  @Test
  void rejectsEntitiesAndDtds() {
    String secretUri = writeFile("secret", "hidden").toUri().toString();
    String job = "<adag><job id=\"a\"><argument>&e;</argument></job></adag>";
    assertReadRejected(
        "<!DOCTYPE adag [<!ENTITY e SYSTEM \"" + secretUri + "\">]>" + job, "DOCTYPE");
    assertReadRejected("<!DOCTYPE adag SYSTEM \"" + secretUri + "\">" + job, "DOCTYPE");
    assertReadRejected(job, "line 1", "not valid XML");
  }

  @Test
  void limitsNestingAndAliasExpansion() {
    assertReadRejected("<adag>" + "<x>".repeat(10_000), "line 1", "100 deep");
    assertReadRejected("pegasus: 5.0\nx: " + "[".repeat(10_000), "line 2", "nested");
    StringBuilder exponentialAliases = new StringBuilder("pegasus: 5.0\nk0: &a0 [x]\n");
    for (int i = 1; i < 60; i++) {
      exponentialAliases.append("k%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    assertReadRejected(exponentialAliases.toString(), "aliases");
  }
}
