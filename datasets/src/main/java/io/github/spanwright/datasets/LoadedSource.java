package io.github.spanwright.datasets;

import io.github.spanwright.core.model.Problem;
import java.util.Optional;

/**
 * A problem with the format of its source file.
 *
 * @param problem the problem
 * @param format a description such as "a task table"; empty for a built-in dataset
 */
public record LoadedSource(Problem problem, Optional<String> format) {}
