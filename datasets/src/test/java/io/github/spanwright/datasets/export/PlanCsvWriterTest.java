package io.github.spanwright.datasets.export;

import static io.github.spanwright.datasets.RejectionAssertions.assertRejected;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.streaming.Mapping;
import io.github.spanwright.datasets.format.MappingFile;
import io.github.spanwright.datasets.format.ScheduleFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanCsvWriterTest {
  @TempDir Path tempDirectory;

  private static Problem createProblem(int coreCount) {
    WorkflowBuilder workflow = Workflow.builder("test");
    workflow.file("in", 4);
    workflow.task("=1+1").type("a,\"b\"").work(1.5).cores(coreCount).reads("in");
    Platform platform =
        Platform.builder()
            .site("home")
            .site("far", Pool.of(2, 1))
            .link(Link.between("home", "far", 2))
            .build();
    return Problem.of(workflow.build(), platform);
  }

  private List<String> exportLines(String format, RunnablePlan plan) throws IOException {
    Exports.named(format).write(plan, tempDirectory.resolve("plan.csv"));
    return Files.readAllLines(tempDirectory.resolve("plan.csv"));
  }

  @Test
  void writesStoredSchedule() throws IOException {
    Problem problem = createProblem(2);
    ScheduleFile.write(
        PlanFixtures.scheduleAtSites(problem, 1), tempDirectory.resolve("plan.json"));
    RunnablePlan plan = RunnablePlan.read(tempDirectory.resolve("plan.json"), problem);
    assertThat(exportLines("csv", plan))
        .containsExactly("task,type,site,hosts,start,end", "'=1+1,\"a,\"\"b\"\"\",far,0 1,2,3.5");
    assertThat(exportLines("csv[rows=transfers]", plan))
        .containsExactly("transfer,file,bytes,from,to,start,arrival", "0,in,4,home,far,0,2");
    assertThat(exportLines("csv[rows=members]", plan))
        .containsExactly("task,member", "'=1+1,'=1+1");
    assertRejected(() -> exportLines("csv[rows=task]", plan), "did you mean 'tasks'");
  }

  @Test
  void writesStoredMappingWithoutTimes() throws IOException {
    Problem problem = createProblem(1);
    MappingFile.write(Mapping.of(problem, "by hand", 1), tempDirectory.resolve("plan.json"));
    RunnablePlan plan = RunnablePlan.read(tempDirectory.resolve("plan.json"), problem);
    assertThat(exportLines("csv", plan).get(1)).endsWith(",far,1,,");
    assertThat(exportLines("csv[rows=transfers]", plan).get(1)).isEqualTo("0,in,4,home,far,,");
  }
}
