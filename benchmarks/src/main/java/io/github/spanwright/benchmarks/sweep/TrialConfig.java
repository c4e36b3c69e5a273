package io.github.spanwright.benchmarks.sweep;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a trial other than its seed and heuristic, named as in the sweep.
 *
 * @param dataset the result of {@link DatasetSpec#formatLabel}
 * @param platform null for the dataset's default platform
 * @param scenario null if schedules are compared without simulation
 */
public record TrialConfig(String dataset, @Nullable String platform, @Nullable String scenario)
    implements Serializable {
  /** Returns a label such as "mcell on osg-20". */
  public String formatLabel() {
    return dataset
        + (platform == null ? "" : " on " + platform)
        + (scenario == null ? "" : " under " + scenario);
  }
}
