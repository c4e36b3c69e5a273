package io.github.spanwright.heuristics.embed;

import java.util.HashSet;
import java.util.Set;

/** The settings that no plan has read yet. Replacing one would discard it without any effect. */
final class PendingSettings {
  private final Set<String> names = new HashSet<>();

  /** Records a call of a setter, or rejects its second call since the last plan. */
  void addSetting(String name, String remedy) {
    if (!names.add(name)) {
      throw new IllegalStateException(
          name
              + " was already set since the last plan, and a second call would discard it; "
              + remedy);
    }
  }

  /** Like {@link #addSetting(String, String)}, for a setting that is one function. */
  void addSetting(String name) {
    addSetting(name, "combine both functions in one call");
  }

  void clearSettings() {
    names.clear();
  }
}
