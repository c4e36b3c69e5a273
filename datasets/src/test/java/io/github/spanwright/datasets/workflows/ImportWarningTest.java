package io.github.spanwright.datasets.workflows;

import static io.github.spanwright.datasets.RejectionAssertions.assertRejected;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.ScheduleBuilder;
import io.github.spanwright.datasets.LoadOptions;
import io.github.spanwright.datasets.LoadPurpose;
import java.util.List;
import org.junit.jupiter.api.Test;

class ImportWarningTest extends ReaderTestBase {
  private static final String HEADER = "id,runtime,parents,inputs,outputs\n";
  private static final String TABLE_WITH_MISSING_RUN_TIMES =
      "id,type,runtime\na,x,\nb,y,\nc,x,3\nd,z,\n";

  @Test
  void usesWriterFileSizeOrMaximum() {
    Workflow workflow = readWorkflow(HEADER + "a,1,,in:5,out:7\nb,1,a,in:9 out:100 bare,\n");
    assertThat(formatInputs(workflow, "b")).containsExactly("in:9", "out:7", "bare:0");
    assertThat(notices)
        .containsExactly(
            "files without a size, treated as 0 bytes: 1",
            "files with conflicting sizes, set to the writer's size or else the maximum: 2");
  }

  @Test
  void clampsNegativeValuesToZero() {
    Workflow workflow = readWorkflow(HEADER + "a,-1,,f:-1,\nb,-2,,,\n");
    assertThat(workflow.totalWork()).isZero();
    assertThat(formatInputs(workflow, "a")).containsExactly("f:0");
    assertThat(notices)
        .containsExactly(
            "negative run times, counted as zero: 2", "negative sizes, counted as zero: 1");
  }

  @Test
  void resolvesFileVersionByParentThenAncestorThenPrecedingWriter() {
    Workflow workflow =
        readWorkflow(
            HEADER
                + """
                first,1,,f,
                a,1,,,f:1
                b,1,,,f:2
                both,1,a b,f,
                middle,1,a,,
                grandchild,1,middle,f,
                stranger,1,,f,
                """);
    assertThat(formatInputs(workflow, "both")).containsExactly("f#a:1", "f#b:2");
    assertThat(formatInputs(workflow, "grandchild")).containsExactly("f#a:1");
    assertThat(formatInputs(workflow, "stranger")).containsExactly("f#b:2");
    assertThat(formatInputs(workflow, "first")).containsExactly("f#a:1", "f#b:2");
    assertThat(notices)
        .contains(
            "files with several writers, split into one version per writer: 1",
            "dependencies implied only by files, added to the declared ones: 4");
  }

  @Test
  void inPlaceUpdatesCreateNoCycle() {
    Workflow workflow = readWorkflow(HEADER + "second,1,first,db:5,db:5\nfirst,1,,db:5,db:5\n");
    assertThat(formatInputs(workflow, "first")).containsExactly("db:5");
    assertThat(formatInputs(workflow, "second")).containsExactly("db#first:5");
  }

  @Test
  void graphErrorsIncludeLineNumber() {
    assertReadRejected(HEADER + "x,1,,,\na,1,b,,f\nb,1,,f,\n", "line 3", "cycle: a -> b -> a");
    assertReadRejected(HEADER + "align,1,,,\nb,1,alig,,\n", "line 3", "no task 'alig'", "'align'?");
    assertReadRejected(
        HEADER + "a,1,,,\na,1,,,\n", "line 3", "'a' is already used by the task on line 2");
    assertReadRejected(HEADER, "no tasks");
  }

  @Test
  void rejectsMissingRunTimesForScheduling() {
    assertRejected(
        () -> loadProblem(TABLE_WITH_MISSING_RUN_TIMES, LoadOptions.defaults()),
        "3 of 4",
        "'x', 'y', 'z'",
        "--runtimes",
        "--default-runtime");
    Problem describedProblem =
        loadProblem(
            TABLE_WITH_MISSING_RUN_TIMES, LoadOptions.defaults().withPurpose(LoadPurpose.DESCRIBE));
    assertThat(describedProblem.workflow().totalWork()).isEqualTo(3);
    assertThat(notices).anyMatch(notice -> notice.matches("tasks without a run time.*: 3"));
    assertRejected(() -> new ScheduleBuilder(describedProblem), "task 'a' has no run time");
  }

  @Test
  void prefersExplicitRunTimeThenTableThenDefault() {
    for (String table : List.of("Type;Run time (min)\nx;0,5\nb;2\n", "x\t30\ny\t120\n")) {
      LoadOptions options = LoadOptions.defaults().withRunTimes(writeFile("times", table));
      assertRejected(() -> loadProblem(TABLE_WITH_MISSING_RUN_TIMES, options), "1 of 4", "'z'");
      assertThat(
              loadProblem(TABLE_WITH_MISSING_RUN_TIMES, options.withDefaultRunTime(7))
                  .workflow()
                  .tasks())
          .extracting(Task::work)
          .containsExactly(30.0, 120.0, 3.0, 7.0);
    }
  }

  @Test
  void preservesCoreCounts() {
    String multicoreTable = "id,runtime,cores\na,5,256\nb,5,1.5\n";
    assertThat(readWorkflow(multicoreTable).tasks())
        .extracting(Task::cores)
        .containsExactly(256, 2);
    assertThat(loadProblem(multicoreTable, LoadOptions.defaults()).workflow().tasks())
        .extracting(Task::cores)
        .containsExactly(256, 2);
    assertThat(notices).anyMatch(notice -> notice.contains("small-grid"));
  }
}
