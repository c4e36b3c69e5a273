package io.github.spanwright.heuristics.bound.prices;

import io.github.spanwright.core.internal.bound.ResourceCapacity;
import java.util.List;

/**
 * The resource demands of tasks that each select one of a common set of options. Option {@code o}
 * uses resource {@code o}, its hosts, in layer 0, and one more resource in each further layer.
 */
public interface ResourceDemands {
  int getTaskCount();

  int getOptionCount();

  List<ResourceCapacity> getResources();

  /**
   * Returns the resource index of each demand. The entry for option {@code o} in layer {@code l} is
   * at index {@code l * optionCount + o}.
   */
  int[] getLayout();

  /**
   * Writes the task's demands to {@code demands} in layout order. The host demand of an ineligible
   * option is infinite.
   */
  void fillDemands(int taskIndex, double[] demands);
}
