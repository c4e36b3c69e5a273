/**
 * Readers for delimited tables of tasks, run logs and run times by task type. Start with {@link
 * TaskTableReader}.
 */
@NullMarked
package io.github.spanwright.datasets.format.tasktable;

import org.jspecify.annotations.NullMarked;
