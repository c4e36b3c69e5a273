package io.github.spanwright.core.model;

import io.github.spanwright.core.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The command line of a task. Heuristics ignore it; readers set it and exports reproduce it.
 *
 * @param executable the path or name of the program; not empty
 * @param arguments the arguments as the program receives them, without quoting
 * @param environment the environment variables to set, by name
 * @param redirections the file name for each standard stream that is redirected
 * @param stageable whether the workflow system copies the executable to the site that runs it
 * @param container the name of the container that the program runs in; empty for none
 * @param siteCommands the commands that replace this one at particular sites, by site id
 */
public record Command(
    String executable,
    List<String> arguments,
    Map<String, String> environment,
    Map<StandardStream, String> redirections,
    boolean stageable,
    String container,
    Map<String, Command> siteCommands) {
  /**
   * Copies the collections; maps iterate in key order.
   *
   * @param executable the path or name of the program
   * @param arguments the arguments as the program receives them, without quoting
   * @param environment the environment variables to set, by name
   * @param redirections the file name for each standard stream that is redirected
   * @param stageable whether the workflow system copies the executable to the site that runs it
   * @param container the name of the container that the program runs in
   * @param siteCommands the commands that replace this one at particular sites, by site id
   * @throws BadInputException if the executable is empty or a variable's name is invalid
   */
  public Command {
    if (executable.isEmpty()) {
      throw new BadInputException("a command has an empty executable; name the program");
    }
    for (String name : environment.keySet()) {
      if (name.isEmpty() || name.contains("=") || name.startsWith("-")) {
        throw new BadInputException(
            "'" + name + "' is not a valid name of an environment variable");
      }
    }
    arguments = List.copyOf(arguments);
    environment = copySorted(environment);
    redirections = copySorted(redirections);
    siteCommands = copySorted(siteCommands);
  }

  /**
   * Creates a command that is the same at every site and has no environment or redirections.
   *
   * @param executable the path or name of the program
   * @param arguments the arguments, without quoting
   */
  public Command(String executable, List<String> arguments) {
    this(executable, arguments, Map.of(), Map.of(), false, "", Map.of());
  }

  private static <K extends Comparable<K>, V> Map<K, V> copySorted(Map<K, V> map) {
    return map.size() <= 1 ? Map.copyOf(map) : Collections.unmodifiableMap(new TreeMap<>(map));
  }

  /**
   * Replaces the site-specific commands.
   *
   * @param commandsBySite the commands by site id
   * @return a copy with these {@link #siteCommands}
   */
  public Command withSiteCommands(Map<String, Command> commandsBySite) {
    return new Command(
        executable, arguments, environment, redirections, stageable, container, commandsBySite);
  }

  /**
   * Selects the command for a site.
   *
   * @param siteId the id of the site
   * @return the site's own command, or else this one
   */
  public Command resolveForSite(String siteId) {
    return siteCommands.getOrDefault(siteId, this);
  }

  /**
   * Formats the command, with its environment and redirections, for a POSIX shell.
   *
   * @return text that runs the program, never a shell built-in of the same name
   */
  public String toShell() {
    List<String> words = new ArrayList<>();
    if (!environment.isEmpty()) {
      words.add("env");
      environment.forEach((name, value) -> words.add(name + "=" + value));
      if (executable.contains("=")) {
        // env would parse the executable as another assignment.
        words.addAll(List.of("/bin/sh", "-c", "exec \"$0\" \"$@\""));
      }
    }
    words.add(executable);
    words.addAll(arguments);
    StringBuilder text = new StringBuilder("(exec");
    words.forEach(word -> text.append(' ').append(quoteForShell(word)));
    redirections.forEach(
        (stream, fileName) -> {
          boolean sharesStdout =
              stream == StandardStream.STDERR
                  && fileName.equals(redirections.get(StandardStream.STDOUT));
          text.append(' ')
              .append(stream.operator)
              .append(sharesStdout ? "&1" : quoteForShell(fileName));
        });
    return text.append(')').toString();
  }

  /**
   * Quotes text for a POSIX shell.
   *
   * @param text any text
   * @return one shell word in which nothing is expanded
   */
  public static String quoteForShell(String text) {
    boolean isSafe = !text.isEmpty();
    for (int i = 0; isSafe && i < text.length(); i++) {
      char c = text.charAt(i);
      isSafe = c < 128 && (Character.isLetterOrDigit(c) || "_-./+:,=@".indexOf(c) >= 0);
    }
    return isSafe ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
