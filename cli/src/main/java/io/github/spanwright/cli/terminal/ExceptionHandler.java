package io.github.spanwright.cli.terminal;

import io.github.spanwright.benchmarks.compare.Comparison;
import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.text.NameSuggestions;
import io.github.spanwright.core.schedule.InfeasibleProblemException;
import io.github.spanwright.core.schedule.InvalidScheduleException;
import io.github.spanwright.core.schedule.SchedulingException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Converts an exception thrown by a command to a one-line message and an exit code. */
public final class ExceptionHandler {
  public static final int EXIT_SUCCESS = 0;
  public static final int EXIT_FAILURE = 1;
  static final int EXIT_BAD_INPUT = 2;

  private ExceptionHandler() {}

  /**
   * Prints {@code failure} and returns its exit code. An unexpected exception is wrapped and
   * rethrown.
   */
  public static int reportFailure(Throwable failure, Terminal terminal) {
    if (failure.getCause() instanceof OutOfMemoryError workerError) {
      return reportFailure(workerError, terminal);
    } else if (failure instanceof ParameterException usageError) {
      terminal.printWarning(formatUsageError(usageError));
      return EXIT_BAD_INPUT;
    } else if (failure instanceof BadInputException
        || failure instanceof InfeasibleProblemException
        || failure instanceof InvalidPathException) {
      terminal.printWarning(String.valueOf(failure.getMessage()));
      return EXIT_BAD_INPUT;
    } else if (isBrokenPipe(failure)) {
      return EXIT_SUCCESS;
    } else if (failure instanceof UncheckedIOException) {
      terminal.printWarning(String.valueOf(failure.getMessage()));
      return EXIT_FAILURE;
    } else if (failure instanceof SchedulingException
        || failure instanceof InvalidScheduleException
        || failure instanceof OutOfMemoryError) {
      terminal.printWarning(Comparison.describeFailure(failure));
      return EXIT_FAILURE;
    }
    throw new IllegalStateException("an internal error in Spanwright; please report it", failure);
  }

  /**
   * Returns whether the reader of the output has exited, as {@code head} does. Java reports EPIPE
   * only as message text.
   */
  private static boolean isBrokenPipe(Throwable failure) {
    return failure.getCause() instanceof IOException cause
        && "Broken pipe".equals(cause.getMessage());
  }

  /**
   * Warns if {@code failedCount} is positive, and returns the exit code. The printed table must
   * contain the failure reasons.
   */
  public static int reportFailedRuns(long failedCount, int totalCount, Terminal terminal) {
    if (failedCount == 0) {
      return EXIT_SUCCESS;
    }
    terminal.printWarning(
        failedCount + " of " + totalCount + " runs failed; the table lists the reasons");
    return EXIT_FAILURE;
  }

  private static String formatUsageError(ParameterException usageError) {
    CommandLine command = usageError.getCommandLine();
    CommandSpec spec = command.getCommandSpec();
    // picocli may report a mistyped option only as a missing required option.
    List<String> unmatched =
        usageError instanceof UnmatchedArgumentException unmatchedError
            ? unmatchedError.getUnmatched()
            : command.getUnmatchedArguments();
    String firstUnmatched = unmatched.isEmpty() ? "" : unmatched.get(0);
    if (firstUnmatched.startsWith("-")) {
      String option = firstUnmatched.replaceFirst("=.*", "");
      List<String> knownOptions = spec.options().stream().map(OptionSpec::longestName).toList();
      return "unknown option '"
          + option
          + "'"
          + NameSuggestions.formatSuggestion(option, knownOptions);
    } else if (!firstUnmatched.isEmpty() && !spec.subcommands().isEmpty()) {
      return "unknown command '"
          + firstUnmatched
          + "'"
          + NameSuggestions.formatSuggestion(firstUnmatched, spec.subcommands().keySet());
    }
    String message =
        firstUnmatched.isEmpty()
            ? usageError.getMessage()
            : "unexpected argument '" + firstUnmatched + "'";
    return message + "; see '" + spec.qualifiedName() + " --help'";
  }
}
