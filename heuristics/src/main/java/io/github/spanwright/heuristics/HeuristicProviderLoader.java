package io.github.spanwright.heuristics;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.naming.Registry;
import io.github.spanwright.core.naming.Registry.Entry;
import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.core.schedule.SchedulerFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;

/**
 * Loads the {@link HeuristicProvider}s that are visible to the current thread's context class
 * loader.
 */
final class HeuristicProviderLoader {
  private HeuristicProviderLoader() {}

  /**
   * Returns a registry of the built-in heuristics followed by the provided ones, sorted by name.
   */
  static Registry<SchedulerFactory> appendProviders(Registry<SchedulerFactory> builtInRegistry) {
    List<Entry<SchedulerFactory>> entries = new ArrayList<>(builtInRegistry.entries());
    Set<String> usedNames = new HashSet<>(builtInRegistry.getNames());
    for (HeuristicProvider provider : loadProviders()) {
      requireValidIdentifier(provider, provider.name());
      provider.options().forEach(key -> requireValidIdentifier(provider, key));
      if (!usedNames.add(provider.name())) {
        throw createProviderException(
            provider, "another heuristic is named '" + provider.name() + "'; rename it");
      }
      entries.add(
          new Entry<>(provider.name(), provider.options(), provider.summary(), provider::create));
    }
    return new Registry<>(builtInRegistry.kind(), entries);
  }

  private static List<HeuristicProvider> loadProviders() {
    try {
      return ServiceLoader.load(HeuristicProvider.class).stream()
          .map(ServiceLoader.Provider::get)
          .sorted(Comparator.comparing(HeuristicProvider::name))
          .toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      String cause = e.getCause() == null ? "" : ": " + e.getCause();
      throw new BadInputException(
          "cannot load a heuristic from the class path: " + e.getMessage() + cause, e);
    }
  }

  /**
   * Rejects identifiers that a {@link Variant} cannot express: it is parsed in lowercase and
   * reserves brackets and commas.
   */
  private static void requireValidIdentifier(HeuristicProvider provider, String identifier) {
    if (!identifier.matches("[a-z0-9][a-z0-9._-]*")) {
      throw createProviderException(
          provider, "write '" + identifier + "' in lower-case letters, digits, '-', '_', '.'");
    }
  }

  private static BadInputException createProviderException(
      HeuristicProvider provider, String reason) {
    return new BadInputException(provider.getClass().getName() + ": " + reason);
  }
}
