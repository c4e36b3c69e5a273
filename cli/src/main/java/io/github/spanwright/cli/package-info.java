/**
 * The command-line interface. It parses arguments and prints results, and delegates all other work
 * to the library. Start with {@link io.github.spanwright.cli.Main}.
 */
@NullMarked
package io.github.spanwright.cli;

import org.jspecify.annotations.NullMarked;
