package io.github.spanwright.heuristics.locality;

import io.github.spanwright.core.chart.GanttChart;
import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.naming.Registry;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.Schedule;
import io.github.spanwright.core.schedule.Scheduler;
import io.github.spanwright.core.schedule.SchedulerFactory;
import io.github.spanwright.heuristics.grouping.SharedFiles;
import io.github.spanwright.heuristics.grouping.SignatureGrouping;
import java.util.List;
import java.util.Optional;

/**
 * The data-specific plans of Espinosa (2011), section 6.5, which assign a task family to sites by
 * its size alone. A family is the set of tasks of one topological level that read the same shared
 * files; a task without shared files is a family of size 1. Takes O(n × pools) time.
 *
 * <p>The paper counts bytes and does not specify an order. This implementation processes families
 * in input order. Each task of a distributed family is assigned to the earliest available site; any
 * other family is assigned to that site as a unit. A task that cannot run at its family's site is
 * assigned to the next site that can run it.
 *
 * @param name the scheduler name that is recorded in the schedule
 * @param spread families with more tasks than this use all sites; the others use one site
 * @param home families with fewer tasks than this run at the home site, which then runs no other
 *     families; 0 selects the paper's first plan, which treats the home site like any other site
 */
public record ThresholdPlan(String name, int spread, int home) implements Scheduler {
  /** The name, options and factory of this heuristic. */
  public static final Registry.Entry<SchedulerFactory> DEFINITION =
      new Registry.Entry<>(
          "threshold",
          List.of("spread", "home"),
          "Espinosa's plans: large families use all sites, small ones a single site",
          (variant, seed) ->
              new ThresholdPlan(
                  variant.toString(),
                  variant.integer("spread", ThresholdPlan.DEFAULT_SPREAD_THRESHOLD, 0),
                  variant.integer("home", 0, 0)));

  /** The default of the option {@code spread}, in tasks: the value that the paper uses. */
  public static final int DEFAULT_SPREAD_THRESHOLD = 60;

  @Override
  public Optional<String> findUnsupportedFeature(Problem problem) {
    Platform platform = problem.platform();
    return home > 0 && platform.getHostCount(platform.home()) == 0
        ? Optional.of(
            "needs hosts at the home site '"
                + platform.getSiteId(platform.home())
                + "'; use home=0, or a platform such as osg-20-teragrid")
        : Optional.empty();
  }

  @Override
  public Schedule schedule(Problem problem, Progress progress) {
    requireSupported(problem);
    Platform platform = problem.platform();
    GanttChart chart = new GanttChart(problem, progress);
    Workflow workflow = problem.workflow();
    SharedFiles sharedFiles = new SharedFiles(workflow);
    int[] siteIndexes = platform.getComputeSiteIndexes();
    for (int levelIndex = 0; levelIndex < workflow.getLevels().getRowCount(); levelIndex++) {
      Adjacency families =
          SignatureGrouping.groupBySignature(
              workflow.getLevels().toArray(levelIndex),
              (taskIndex, signature) -> {
                sharedFiles.appendSharedInputs(taskIndex, signature);
                signature.add(signature.isEmpty() ? -1L - taskIndex : 0);
              });
      for (int familyIndex = 0; familyIndex < families.getRowCount(); familyIndex++) {
        scheduleFamily(chart, families.toArray(familyIndex), siteIndexes);
      }
    }
    return chart.finish(name);
  }

  private void scheduleFamily(GanttChart chart, int[] familyTasks, int[] siteIndexes) {
    boolean atHome = familyTasks.length < home;
    int siteIndex = -1;
    for (int taskIndex : familyTasks) {
      boolean reusesSite = siteIndex >= 0 && (atHome || familyTasks.length <= spread);
      if (!reusesSite || chart.bestSlot(taskIndex, siteIndex) == null) {
        siteIndex = findEarliestAvailableSite(chart, taskIndex, siteIndexes, atHome);
      }
      chart.commitAtSite(taskIndex, siteIndex);
    }
  }

  /**
   * Returns the earliest available site that can run the task, preferring the sites that the
   * thresholds allow.
   */
  private int findEarliestAvailableSite(
      GanttChart chart, int taskIndex, int[] siteIndexes, boolean atHome) {
    int homeSiteIndex = chart.problem().platform().home();
    int bestSiteIndex = -1;
    long minRank = Long.MAX_VALUE;
    for (int siteIndex : siteIndexes) {
      boolean allowed = home == 0 || (siteIndex == homeSiteIndex) == atHome;
      long rank = chart.hosts().findFirstAvailableAtSite(siteIndex) + (allowed ? 0 : Micros.NEVER);
      if (rank < minRank && chart.bestSlot(taskIndex, siteIndex) != null) {
        minRank = rank;
        bestSiteIndex = siteIndex;
      }
    }
    if (bestSiteIndex < 0) {
      throw chart.createNoHostException(taskIndex);
    }
    return bestSiteIndex;
  }
}
