package io.github.spanwright.datasets;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Site;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.datasets.format.tasktable.RunTimeTable;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A run time table applied to one platform. A row without a site specifies work at speed 1. A row
 * with a site specifies the run time at that site, regardless of the site's speed.
 */
final class PlatformRunTimeTable {
  private final Map<String, Map<String, Double>> rows;

  /** The work by site, for each type that has a row for some site of the platform. */
  private final Map<String, Map<String, Double>> workByTypeAndSite = new HashMap<>();

  PlatformRunTimeTable(
      Map<String, Map<String, Double>> rows, Platform platform, Consumer<String> notices) {
    this.rows = rows;
    Map<String, Double> speeds =
        platform.sites().stream()
            .filter(site -> !site.pools().isEmpty())
            .collect(Collectors.toMap(Site::id, Site::getMeanSpeed));
    rows.forEach(
        (type, secondsBySite) -> {
          if (secondsBySite.keySet().stream().anyMatch(speeds::containsKey)) {
            workByTypeAndSite.put(type, computeWorkBySite(secondsBySite, speeds));
          }
        });
    Set<String> unknownSiteIds =
        rows.values().stream()
            .flatMap(secondsBySite -> secondsBySite.keySet().stream())
            .filter(siteId -> !siteId.equals(RunTimeTable.ANY_SITE) && !speeds.containsKey(siteId))
            .collect(Collectors.toSet());
    if (!unknownSiteIds.isEmpty()) {
      notices.accept(
          "sites in --runtimes that have no hosts on the platform: " + unknownSiteIds.size());
    }
  }

  private static Map<String, Double> computeWorkBySite(
      Map<String, Double> secondsBySite, Map<String, Double> speeds) {
    Map<String, Double> workBySite = new HashMap<>();
    Double defaultWork = secondsBySite.get(RunTimeTable.ANY_SITE);
    speeds.forEach(
        (siteId, speed) -> {
          Double siteSeconds = secondsBySite.get(siteId);
          if (siteSeconds != null) {
            workBySite.put(siteId, siteSeconds * speed);
          } else if (defaultWork != null) {
            workBySite.put(siteId, defaultWork);
          }
        });
    return workBySite;
  }

  boolean hasRowFor(Task task) {
    return findDefaultWork(task).isPresent() || workByTypeAndSite.containsKey(getRowKey(task));
  }

  Workflow applyTo(Workflow workflow, Predicate<Task> isSelected) {
    Workflow updatedWorkflow =
        workflow.withWork(
            task -> isSelected.test(task) ? findDefaultWork(task) : OptionalDouble.empty());
    return workByTypeAndSite.isEmpty()
        ? updatedWorkflow
        : updatedWorkflow.withTimes(
            task ->
                isSelected.test(workflow.task(task.index()))
                    ? workByTypeAndSite.getOrDefault(getRowKey(task), Map.of())
                    : Map.of());
  }

  private OptionalDouble findDefaultWork(Task task) {
    Double seconds = rows.getOrDefault(getRowKey(task), Map.of()).get(RunTimeTable.ANY_SITE);
    return seconds == null ? OptionalDouble.empty() : OptionalDouble.of(seconds);
  }

  private String getRowKey(Task task) {
    return rows.containsKey(task.id()) ? task.id() : task.type();
  }
}
