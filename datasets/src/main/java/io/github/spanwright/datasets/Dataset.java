package io.github.spanwright.datasets;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.naming.Variant;

/** A built-in dataset: one entry of the registry of {@link Datasets}. */
@FunctionalInterface
public interface Dataset {
  /**
   * {@return the generated problem, which is named after {@code variant}}
   *
   * @param options the seed, scale and platform
   * @param variant the name and options
   * @throws io.github.spanwright.core.BadInputException if an option is invalid or unsupported
   */
  Problem generate(Variant variant, LoadOptions options);
}
