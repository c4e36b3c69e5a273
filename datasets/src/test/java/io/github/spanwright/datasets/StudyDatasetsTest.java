package io.github.spanwright.datasets;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.TaskCounter;
import io.github.spanwright.core.model.Workflow;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;

class StudyDatasetsTest {
  private static Workflow loadWorkflow(String source, double scale) {
    return Datasets.load(source, LoadOptions.defaults().withScale(scale)).workflow();
  }

  private static List<Task> findTasksOfType(Workflow workflow, String type) {
    return workflow.tasks().stream().filter(task -> task.type().equals(type)).toList();
  }

  @Test
  void zeoliteMemberHasFiveChainedJobsAndCheckAtHomeSite() {
    Workflow workflow = loadWorkflow("zeolite", 0.01);
    assertThat(workflow.getTaskCount()).isEqualTo(10_200);
    assertThat(workflow.getLevels().getRowCount()).isEqualTo(6);
    DoubleSummaryStatistics work =
        findTasksOfType(workflow, "anneal").stream().mapToDouble(Task::work).summaryStatistics();
    assertThat(work.getAverage()).isCloseTo(7_200, withinPercentage(1));
    assertThat(work.getMax() / work.getMin()).isBetween(1.5, 3.0);
    assertThat(findTasksOfType(workflow, "check").get(0).sites()).hasValue(List.of("workstation"));
    assertThat(findTasksOfType(workflow, "anneal").get(0).sites().orElseThrow()).hasSize(7);
  }

  @Test
  void totalWorkIsIndependentOfJobCount() {
    Workflow singleJobWorkflow = loadWorkflow("zeolite[jobs=1]", 0.01);
    assertThat(singleJobWorkflow.getTaskCount()).isEqualTo(3_400);
    assertThat(singleJobWorkflow.totalWork())
        .isCloseTo(loadWorkflow("zeolite", 0.01).totalWork(), withinPercentage(1e-9));
  }

  @Test
  void spaceGroupSizesMatchPublishedRange() {
    assertThat(
            findTasksOfType(loadWorkflow("zeolite[jobs=1]", 0.3), "check").stream()
                .collect(groupingBy(Task::workflowId, counting()))
                .values())
        .hasSizeGreaterThan(1)
        .allMatch(memberCount -> memberCount >= 6_000 && memberCount <= 30_000);
  }

  @Test
  void hazardMapHasTwoWorkflowsPerSiteAndDeliversOnlyZipFiles() {
    Workflow hazardMap = loadWorkflow("cybershake-map[sites=2]", 0.1);
    assertThat(hazardMap.tasks().stream().map(Task::workflowId).distinct())
        .containsExactly("s0-sgt", "s0-post", "s1-sgt", "s1-post");
    assertThat(findTasksOfType(hazardMap, "sgt")).hasSize(4).allMatch(task -> task.cores() == 400);
    assertThat(hazardMap.tasks().stream().filter(task -> task.children().isEmpty()))
        .allMatch(task -> task.type().startsWith("zip_"));
    assertThat(hazardMap.files().stream().filter(file -> file.deliverTo().isPresent()))
        .isNotEmpty()
        .allMatch(file -> file.id().endsWith(".zip"));
    List<Task> sgtTasks =
        hazardMap.tasks().stream().filter(task -> task.workflowId().equals("s0-sgt")).toList();
    assertThat(sgtTasks.stream().mapToDouble(task -> task.work() * task.cores()).sum())
        .isCloseTo(10_005 * 3_600, withinPercentage(1e-6));
    assertThat(
            sgtTasks.stream().mapToDouble(task -> task.count(TaskCounter.FLOP).orElseThrow()).sum())
        .isCloseTo(153.4e12, withinPercentage(1e-6));
  }
}
