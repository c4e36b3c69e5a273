/**
 * Builds a workflow from the parsed content of external formats, with one normalization rule per
 * irregularity. Start with {@link ParsedWorkflow}.
 */
@NullMarked
package io.github.spanwright.datasets.format.assembly;

import org.jspecify.annotations.NullMarked;
