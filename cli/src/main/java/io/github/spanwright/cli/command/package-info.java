/** The CLI subcommands, one class each. Start with {@link Subcommand}. */
@NullMarked
package io.github.spanwright.cli.command;

import org.jspecify.annotations.NullMarked;
