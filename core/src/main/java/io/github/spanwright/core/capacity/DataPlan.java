package io.github.spanwright.core.capacity;

import java.util.Locale;

/**
 * A strategy for files that several jobs read, after Espinosa (2011), sections 6.3 to 6.6. A
 * <i>family</i> is the set of jobs that read the same shared files.
 */
public enum DataPlan {
  /** Any job may run anywhere, so every shared file goes to every site. */
  BROADCAST,
  /** Large families are spread over all sites; any other runs at one site. */
  THRESHOLD,
  /** Like {@link #THRESHOLD}, but small families run at the home site without transfers. */
  TIERED,
  /** Each job recomputes its shared files, and their writer's inputs go to every site. */
  RECOMPUTE,
  /** Every family runs at one site. */
  GROUPED;

  /** {@return the name in lower case, as tables show it} */
  public String getLabel() {
    return name().toLowerCase(Locale.ROOT);
  }
}
