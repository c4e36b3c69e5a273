package io.github.spanwright.core.naming;

import io.github.spanwright.core.internal.text.NameSuggestions;
import java.util.List;
import java.util.Optional;

/**
 * The named implementations of one extension point.
 *
 * @param <F> the type of factory that creates an implementation from a {@link Variant}
 * @param kind the noun for an entry in error messages, such as "heuristic"
 * @param entries the entries in display order
 */
public record Registry<F>(String kind, List<Entry<F>> entries) {
  /**
   * One named implementation.
   *
   * @param <F> the type of factory
   * @param name the name that users type
   * @param optionKeys the keys that may follow the name in brackets
   * @param summary a one-line description for listings
   * @param factory creates the implementation
   */
  public record Entry<F>(String name, List<String> optionKeys, String summary, F factory) {
    /**
     * Copies the option keys.
     *
     * @param name the name that users type
     * @param optionKeys the keys that may follow the name in brackets
     * @param summary a one-line description for listings
     * @param factory creates the implementation
     */
    public Entry {
      optionKeys = List.copyOf(optionKeys);
    }
  }

  /**
   * Copies the entries.
   *
   * @param kind the noun for an entry in error messages, such as "heuristic"
   * @param entries the entries in display order
   */
  public Registry {
    entries = List.copyOf(entries);
  }

  /** {@return the names in display order} */
  public List<String> getNames() {
    return entries.stream().map(Entry::name).toList();
  }

  /**
   * {@return the entry with a name, if there is one, in O(entries)}
   *
   * @param name the exact name
   */
  public Optional<Entry<F>> findEntry(String name) {
    return entries.stream().filter(entry -> entry.name().equals(name)).findFirst();
  }

  /**
   * {@return the factory for a variant}
   *
   * @param variant the name and options
   * @throws io.github.spanwright.core.BadInputException if the name or an option key is unknown;
   *     the message suggests the closest one
   */
  public F resolveFactory(Variant variant) {
    Entry<F> entry =
        findEntry(variant.name())
            .orElseThrow(
                () -> NameSuggestions.createUnknownNameException(kind, variant.name(), getNames()));
    for (String key : variant.options().keySet()) {
      if (!entry.optionKeys().contains(key)) {
        throw NameSuggestions.createUnknownNameException(
            entry.name() + " option", key, entry.optionKeys());
      }
    }
    return entry.factory();
  }
}
