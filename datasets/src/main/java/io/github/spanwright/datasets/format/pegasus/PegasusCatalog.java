package io.github.spanwright.datasets.format.pegasus;

import io.github.spanwright.core.model.Command;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.TaskLabel;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Derives the transformation catalog of a Pegasus export from the tasks' commands. */
final class PegasusCatalog {
  private final Map<Transformation, PegasusJobCollector.TransformationKey> keys =
      new LinkedHashMap<>();
  private final Map<Transformation, Map<String, Entry>> entriesBySite = new HashMap<>();
  private final Map<PegasusJobCollector.TransformationKey, Integer> variantCounts = new HashMap<>();

  /** A transformation at one site; the environment holds the variables that are specific to it. */
  record Entry(String executable, boolean stageable, Map<String, String> environment) {}

  /** Tasks share a transformation if they have the same key and the same executables. */
  private record Transformation(
      PegasusJobCollector.TransformationKey key,
      Optional<Entry> defaultEntry,
      Map<String, Entry> siteEntries) {}

  /**
   * Adds the task's executables and returns the key that its job must use.
   *
   * @param plannedSite the site that runs the task, or null if Pegasus selects it
   */
  PegasusJobCollector.TransformationKey addTask(Task task, @Nullable String plannedSite) {
    Transformation transformation = createTransformation(task);
    Map<String, Entry> entries =
        entriesBySite.computeIfAbsent(
            transformation, unused -> new TreeMap<>(transformation.siteEntries()));
    transformation
        .defaultEntry()
        .ifPresent(
            entry -> {
              if (!entry.stageable() && plannedSite != null) {
                entries.putIfAbsent(plannedSite, entry);
              } else if (entries.isEmpty()) {
                entries.put(
                    task.sites()
                        .filter(sites -> !entry.stageable())
                        .map(sites -> sites.get(0))
                        .orElse("local"),
                    entry);
              }
            });
    return keys.computeIfAbsent(transformation, unused -> createUniqueKey(transformation.key()));
  }

  /** Returns a unique key; different executables with the same key get distinct namespaces. */
  private PegasusJobCollector.TransformationKey createUniqueKey(
      PegasusJobCollector.TransformationKey key) {
    int variantNumber = variantCounts.merge(key, 1, Integer::sum);
    return variantNumber == 1
        ? key
        : new PegasusJobCollector.TransformationKey(
            key.namespace() + "variant" + variantNumber, key.name(), key.version());
  }

  private static Transformation createTransformation(Task task) {
    PegasusJobCollector.TransformationKey key =
        new PegasusJobCollector.TransformationKey(
            task.getLabel(TaskLabel.NAMESPACE),
            task.type().isEmpty() ? "task" : task.type(),
            task.getLabel(TaskLabel.VERSION));
    // A command that names only its transformation is resolved by the user's own catalog.
    Optional<Command> command =
        task.command()
            .filter(
                candidate ->
                    !candidate.executable().equals(key.name())
                        || candidate.siteCommands().values().stream()
                            .anyMatch(
                                siteCommand ->
                                    !siteCommand.environment().equals(candidate.environment())));
    Map<String, String> jobEnvironment = getJobEnvironment(task);
    Map<String, Entry> siteEntries = new HashMap<>();
    command.ifPresent(
        presentCommand ->
            presentCommand
                .siteCommands()
                .forEach(
                    (site, siteCommand) ->
                        siteEntries.put(site, createEntry(siteCommand, jobEnvironment))));
    return new Transformation(
        key,
        command.map(presentCommand -> createEntry(presentCommand, jobEnvironment)),
        siteEntries);
  }

  private static Entry createEntry(Command command, Map<String, String> jobEnvironment) {
    Map<String, String> environment = new TreeMap<>(command.environment());
    environment.entrySet().removeAll(jobEnvironment.entrySet());
    return new Entry(command.executable(), command.stageable(), environment);
  }

  /** Returns the variables that are the same at every site, which belong to the job itself. */
  static Map<String, String> getJobEnvironment(Task task) {
    Map<String, String> environment = new TreeMap<>();
    task.command()
        .ifPresent(
            command -> {
              environment.putAll(command.environment());
              command
                  .siteCommands()
                  .values()
                  .forEach(
                      siteCommand ->
                          environment.entrySet().retainAll(siteCommand.environment().entrySet()));
            });
    return environment;
  }

  /** Returns the entries by site of each transformation that has any. */
  Map<PegasusJobCollector.TransformationKey, Map<String, Entry>> getEntries() {
    Map<PegasusJobCollector.TransformationKey, Map<String, Entry>> entries = new LinkedHashMap<>();
    keys.forEach(
        (transformation, key) ->
            entries.put(key, entriesBySite.getOrDefault(transformation, Map.of())));
    entries.values().removeIf(Map::isEmpty);
    return entries;
  }
}
