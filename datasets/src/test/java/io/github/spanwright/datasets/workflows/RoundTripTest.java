package io.github.spanwright.datasets.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.ScheduleBuilder;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.datasets.LoadPurpose;
import io.github.spanwright.datasets.Platforms;
import io.github.spanwright.datasets.export.Exports;
import io.github.spanwright.datasets.export.RunnablePlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoundTripTest extends ReaderTestBase {
  private static final String SPECIAL_CHARACTERS = "a \"b\" 'c' \\ #: {é😀}\n\u0085\\";

  private static Problem createProblem() {
    WorkflowBuilder workflow = Workflow.builder(SPECIAL_CHARACTERS);
    workflow.file(SPECIAL_CHARACTERS, 5_000_000_000L);
    workflow
        .task(SPECIAL_CHARACTERS)
        .type(SPECIAL_CHARACTERS)
        .work(1e-7)
        .cores(2)
        .writes(SPECIAL_CHARACTERS)
        .command("/bin/a b", SPECIAL_CHARACTERS, ">", "${HOME}", "-x");
    workflow.task("node").type("node").work(1e7).reads(SPECIAL_CHARACTERS).command("/bin/one");
    workflow.task("null").type("node").work(0.1).after("node").command("/bin/two", "null");
    workflow.task("untimed").type("step_000001").unknownWork();
    return Problem.of(workflow.build(), Platforms.load("small-grid"));
  }

  private Workflow exportAndReload(String format) {
    Path exportPath = directory.resolve(format);
    Exports.named(format).write(createProblem(), exportPath);
    return Datasets.load(
            exportPath.toString(), LoadOptions.defaults().withPurpose(LoadPurpose.CONVERT))
        .workflow();
  }

  @Test
  void preservesSupportedAttributesInEveryFormat() {
    Workflow original = createProblem().workflow();
    for (String format : List.of("problem", "wfformat", "pegasus", "dot")) {
      Workflow reloaded = exportAndReload(format);
      assertThat(reloaded.getTaskCount()).isEqualTo(4);
      assertThat(reloaded.getUnknownWorkCount()).isEqualTo(1);
      assertThat(reloaded.files()).extracting(DataFile::bytes).containsExactly(5_000_000_000L);
      for (Task task : original.tasks()) {
        Task reloadedTask = reloaded.task(task.id());
        assertThat(
                List.of(
                    reloadedTask.type(),
                    reloadedTask.work(),
                    reloadedTask.cores(),
                    getParentIds(reloaded, task.id())))
            .as(format)
            .isEqualTo(
                List.of(task.type(), task.work(), task.cores(), getParentIds(original, task.id())));
        if (!format.equals("dot")) {
          assertThat(reloadedTask.command()).as(format).isEqualTo(task.command());
          assertThat(formatInputs(reloaded, task.id()))
              .isEqualTo(formatInputs(original, task.id()));
        }
      }
    }
  }

  @Test
  void planExportIncludesTaskSites() throws IOException {
    Problem problem =
        loadProblem("id,runtime\na,2\n", LoadOptions.defaults().withPlatform("identical:2"));
    RunnablePlan plan =
        RunnablePlan.of(
            new ScheduleBuilder(problem).addTask(0, 0, 2_000_000, 1).build("by-hand", 2_000_000));
    Path exportPath = directory.resolve("copy");
    Exports.named("pegasus").write(plan, exportPath);
    assertThat(Files.readString(exportPath)).contains("selector: {execution.site: \"p1\"}");
    Exports.named("dot").write(plan, exportPath);
    assertThat(Files.readString(exportPath)).contains("\"a\" [Weight=2, Site=\"p1\"]");
  }
}
