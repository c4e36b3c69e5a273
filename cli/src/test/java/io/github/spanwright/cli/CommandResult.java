package io.github.spanwright.cli;

import java.io.StringWriter;
import java.util.Arrays;

/** The exit code, standard output and standard error of one command. */
public record CommandResult(int exitCode, String stdout, String stderr) {
  public static CommandResult of(Object... args) {
    StringWriter stdout = new StringWriter();
    StringWriter stderr = new StringWriter();
    String[] arguments = Arrays.stream(args).map(Object::toString).toArray(String[]::new);
    int exitCode = Main.runCommand(stdout, stderr, false, arguments);
    return new CommandResult(exitCode, stdout.toString(), stderr.toString());
  }
}
