package io.github.spanwright.datasets.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Command;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import java.util.List;
import org.junit.jupiter.api.Test;

class WfFormatTest extends ReaderTestBase {
  private static final String SORTED_KEYS =
      """
      {"author": {"name": "x", "tasks": []}, "schemaVersion": "1.6", "workflow": {
       "execution": {"tasks": [
        {"command": {"arguments": ["-n", 5], "program": "p"}, "coreCount": 2.0, "id": "b", "runtimeInSeconds": 4},
        {"id": "cut_ID0000001", "priority": null, "runtimeInSeconds": 1}]},
       "specification": {
        "files": [{"id": "f", "sizeInBytes": 9}],
        "tasks": [
         {"children": ["b"], "id": "cut_ID0000001", "name": "cut_ID0000001", "outputFiles": ["f"]},
         {"id": "b", "inputFiles": ["f"], "name": "join", "parents": []}]}}}
      """;

  @Test
  void acceptsKeysInAnyOrder() {
    Workflow workflow = readWorkflow(SORTED_KEYS);
    assertThat(workflow.tasks()).extracting(Task::type).containsExactly("cut", "join");
    assertThat(workflow.criticalPath()).isEqualTo(5);
    assertThat(workflow.task("b").cores()).isEqualTo(2);
    assertThat(workflow.task("b").command()).contains(new Command("p", List.of("-n", "5")));
    assertThat(formatInputs(workflow, "b")).containsExactly("f:9");
    assertThat(notices).isEmpty();
  }

  @Test
  void legacySchemasUseNamesAsIdsUnlessDuplicated() {
    String trace =
        """
        {"schemaVersion": "1.2", "workflow": {"jobs": [
         {"name": "x", "id": "1", "runtime": 1, "files": [{"link": "output", "name": "f", "path": "/a/", "size": 3}]},
         {"name": "NAME", "id": "2", "runtime": 1, "files": [{"link": "output", "name": "f", "path": "/b/", "size": 4}]},
         {"name": "z", "id": "3", "runtime": 1, "parents": ["1"], "files": [{"link": "input", "name": "/b/f"}]}]}}
        """;
    assertThat(getParentIds(readWorkflow(trace.replace("NAME", "y")), "z"))
        .containsExactly("x", "y");
    assertThat(getParentIds(readWorkflow(trace.replace("NAME", "x")), "3"))
        .containsExactly("1", "2");
  }

  @Test
  void errorsIncludeLineNumber() {
    assertReadRejected(SORTED_KEYS.replace("1.6", "2.0"), "line 1", "'2.0'");
    assertReadRejected(SORTED_KEYS.replace(": 4}", ": \"long\"}"), "line 3", "runtimeInSeconds");
    assertReadRejected(SORTED_KEYS.replace("[\"b\"]", "[\"c\"]"), "line 8", "no task 'c'");
    assertReadRejected(
        SORTED_KEYS.substring(0, SORTED_KEYS.indexOf("outputFiles")), "line 8", "not valid JSON");
  }
}
