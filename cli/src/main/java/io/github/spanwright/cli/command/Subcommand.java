package io.github.spanwright.cli.command;

import io.github.spanwright.cli.terminal.ExceptionHandler;
import io.github.spanwright.cli.terminal.Terminal;

/** A CLI subcommand. picocli populates its fields from the arguments. */
public interface Subcommand {
  /**
   * Executes the command and returns the exit code. {@link ExceptionHandler} reports any exception.
   */
  int run(Terminal terminal);
}
