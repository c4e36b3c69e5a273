package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of the launcher through a symbolic link, with stubs for Maven and Java. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  @TempDir private Path directory;
  private Path projectDirectory;
  private Path binDirectory;
  private String classPath = "";

  @BeforeEach
  void installLauncher() throws IOException {
    projectDirectory = Files.createDirectories(directory.toRealPath().resolve("my project"));
    binDirectory = Files.createDirectories(directory.resolve("my jdk/bin"));
    Files.createDirectories(projectDirectory.resolve("cli/src/main"));
    Files.createFile(projectDirectory.resolve("pom.xml"));
    Files.createFile(projectDirectory.resolve("cli/pom.xml"));
    Files.copy(Path.of("../spanwright"), projectDirectory.resolve("spanwright"));
    Files.createSymbolicLink(directory.resolve("link"), Path.of("my project/spanwright"));
    writeStubExecutable("java", "printf '<%s>' \"$@\"; exit 2");
    writeStubExecutable("mvn", "echo \"maven $*\"; touch cli/target/spanwright.jar");
  }

  private void writeStubExecutable(String name, String script) throws IOException {
    Path executable = Files.writeString(binDirectory.resolve(name), "#!/bin/sh\n" + script + "\n");
    assertThat(executable.toFile().setExecutable(true)).isTrue();
  }

  private CommandResult runLauncher(String javaOptions) throws Exception {
    ProcessBuilder launcher = new ProcessBuilder("sh", "link", "compare", "a b", "x[y=*]");
    launcher.environment().put("JAVA_HOME", binDirectory.getParent().toString());
    launcher.environment().put("JAVA_OPTS", javaOptions);
    launcher.environment().put("SPANWRIGHT_CLASSPATH", classPath);
    launcher
        .environment()
        .merge("PATH", binDirectory.toString(), (path, stubPath) -> stubPath + ":" + path);
    Path stdoutFile = directory.resolve("out");
    Path stderrFile = directory.resolve("err");
    launcher
        .directory(directory.toFile())
        .redirectOutput(stdoutFile.toFile())
        .redirectError(stderrFile.toFile());
    return new CommandResult(
        launcher.start().waitFor(), Files.readString(stdoutFile), Files.readString(stderrFile));
  }

  @Test
  void forwardsOptionsArgumentsAndExitCode() throws Exception {
    CommandResult result = runLauncher("-Xmx1g -XX:+UseZGC");
    Path jar = projectDirectory.resolve("cli/target/spanwright.jar");
    assertThat(result.stdout())
        .endsWith(
            "<-Xmx1g><-XX:+UseZGC><-cp><%s><%s><compare><a b><x[y=*]>"
                .formatted(jar, Main.class.getName()))
        .containsOnlyOnce("GC>")
        .doesNotContain("spanwright.progress")
        .doesNotContain("maven");
    assertThat(result.exitCode()).isEqualTo(2);
  }

  @Test
  void appendsUserClassPathAndRejectsMissingEntry() throws Exception {
    classPath = "my jdk:my project/*";
    Path jar = projectDirectory.resolve("cli/target/spanwright.jar");
    assertThat(runLauncher("").stdout())
        .contains("<-cp><" + jar + ":" + classPath + "><" + Main.class.getName() + "><compare>");
    classPath = "my jdk:mine.jar";
    CommandResult result = runLauncher("");
    assertThat(result.stderr()).contains("cannot find 'mine.jar'");
    assertThat(result.stdout()).isEmpty();
    assertThat(result.exitCode()).isEqualTo(2);
  }

  @Test
  void buildsOnlyWhenJarIsMissingOrStale() throws Exception {
    assertThat(runLauncher("").stderr()).contains("maven", "-Dquick -Dmaven.test.skip");
    assertThat(runLauncher("").stderr()).isEmpty();
    Path modifiedSource = Files.createFile(projectDirectory.resolve("cli/src/main/Edited.java"));
    Files.setLastModifiedTime(
        modifiedSource, FileTime.from(Instant.now().plus(Duration.ofMinutes(1))));
    assertThat(runLauncher("").stderr()).contains("maven");
  }

  @Test
  void doesNotStartJavaAfterFailedBuild() throws Exception {
    writeStubExecutable("mvn", "touch cli/target/spanwright.jar; exit 1");
    for (int attempt = 0; attempt < 2; attempt++) {
      CommandResult result = runLauncher("");
      assertThat(result.stderr()).contains("the build failed");
      assertThat(result.stdout()).isEmpty();
      assertThat(result.exitCode()).isEqualTo(1);
    }
  }
}
