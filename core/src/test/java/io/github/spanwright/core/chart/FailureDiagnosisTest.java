package io.github.spanwright.core.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.schedule.InfeasibleProblemException;
import io.github.spanwright.core.schedule.Progress;
import org.junit.jupiter.api.Test;

class FailureDiagnosisTest {
  @Test
  void reportsMissingRouteFromScheduledWriter() {
    WorkflowBuilder workflow = Workflow.builder("test");
    workflow.task("writer").work(1).writes(workflow.file("data", 1));
    workflow.task("reader").work(1).reads("data").sites("west");
    Platform platform =
        Platform.builder().site("east", Pool.of(1, 1)).site("west", Pool.of(1, 1)).build();
    GanttChart chart = new GanttChart(Problem.of(workflow.build(), platform), Progress.SILENT);
    chart.commitAtSite(0, 0);

    assertThat(chart.bestSlot(1, 1)).isNull();
    assertThat(chart.createNoHostException(1))
        .isNotInstanceOf(InfeasibleProblemException.class)
        .hasMessageContainingAll("file 'data'", "no route from 'east'", "to 'west'");
  }
}
