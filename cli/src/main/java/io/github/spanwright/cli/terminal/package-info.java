/** Output, progress and exit codes. Start with {@link Terminal}. */
@NullMarked
package io.github.spanwright.cli.terminal;

import org.jspecify.annotations.NullMarked;
