/** Options that several commands share. Start with {@link SourceOptions}. */
@NullMarked
package io.github.spanwright.cli.option;

import org.jspecify.annotations.NullMarked;
