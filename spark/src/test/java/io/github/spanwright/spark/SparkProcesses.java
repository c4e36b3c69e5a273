package io.github.spanwright.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.launcher.JavaModuleOptions;

/** Starts Spark processes on Spark's class path, bound to loopback and without a web UI. */
final class SparkProcesses implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final Path TARGET_DIRECTORY = Path.of("target").toAbsolutePath();

  private final Path baseDirectory;
  private final int driverPort;
  private final List<Process> processes = new ArrayList<>();

  SparkProcesses(Path baseDirectory) throws IOException {
    this.baseDirectory = baseDirectory;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
      driverPort = socket.getLocalPort();
    }
  }

  Process submitSweep(String master, Path sweepPath) throws IOException {
    return startProcess(
        "driver",
        "org.apache.spark.deploy.SparkSubmit",
        "--master=" + master,
        "--conf=spark.ui.enabled=false",
        "--conf=spark.driver.host=" + LOOPBACK,
        "--conf=spark.driver.port=" + driverPort,
        TARGET_DIRECTORY.resolve("spanwright-spark.jar").toString(),
        sweepPath.toString());
  }

  /**
   * Starts an executor with several cores, so that it is not idle between two trials when it is
   * killed.
   */
  Process startExecutor(String executorId) throws IOException {
    return startProcess(
        executorId,
        "org.apache.spark.executor.CoarseGrainedExecutorBackend",
        "--driver-url",
        "spark://CoarseGrainedScheduler@" + LOOPBACK + ":" + driverPort,
        "--executor-id",
        executorId,
        "--hostname",
        LOOPBACK,
        "--cores",
        "4",
        "--app-id",
        "sweep");
  }

  /** Returns the output of the driver or of the executor with this name. */
  String readLog(String name) throws IOException {
    return new String(Files.readAllBytes(baseDirectory.resolve(name + ".log")), UTF_8);
  }

  private Process startProcess(String name, String... mainClassAndArguments) throws IOException {
    Path workingDirectory = Files.createDirectories(baseDirectory.resolve(name));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(
        List.of(
            "-Xmx1g", "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + workingDirectory, "-cp"));
    command.add(
        TARGET_DIRECTORY.resolve("test-classes")
            + File.pathSeparator
            + TARGET_DIRECTORY.resolve("spark-jars")
            + "/*");
    command.addAll(List.of(mainClassAndArguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(workingDirectory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(baseDirectory.resolve(name + ".log").toFile());
    builder.environment().put("SPARK_LOCAL_IP", LOOPBACK);
    builder.environment().put("SPARK_LOCAL_HOSTNAME", LOOPBACK);
    Process process = builder.start();
    processes.add(process);
    return process;
  }

  @Override
  public void close() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
  }
}
