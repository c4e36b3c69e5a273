package io.github.spanwright.datasets.format.matrix;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Workflow;

/**
 * A parsed ETC matrix: a workflow with one task per row and a platform with one site per column.
 */
public record ParsedEtcMatrix(Workflow workflow, Platform platform) {}
