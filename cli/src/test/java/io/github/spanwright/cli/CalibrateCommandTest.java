package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.datasets.Datasets;
import io.github.spanwright.datasets.format.PlatformFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalibrateCommandTest {
  @TempDir private Path directory;

  private Path writeFile(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "files,size (GB),rate (MB/s)\n10000,15.49,5.06\n13672,424.42,28.92\n",
        "Log\r\n\r\nNumber of files;Size in MB;Duration (min)\r\n10.000;15490;51,02\r\n13.672;424420;244,6\r\n",
        "files\tbytes\tMbps\tstatus\n10000\t15.49e9\t40.48\tOK\n1\t1\t1\tfailed\n13672\t424.42e9\t231.36\tOK\n",
        "files,GB,start,end\n10000,15.49,2011-01-01 00:00:00,2011-01-01 00:51:01\n"
            + "13672,424.42,2011-01-02T00:00:00Z,2011-01-02T04:04:36Z\n"
      })
  void calibratesUplinkFromEveryLogFormat(String logText) throws IOException {
    Path platformFile = directory.resolve("grid");
    CommandResult result =
        CommandResult.of(
            "calibrate", writeFile("log", logText), "--platform", "osg-20", "-o", platformFile);
    assertThat(result.exitCode()).as(result.stderr()).isZero();
    Link uplink = PlatformFile.read(platformFile).links().get(0);
    assertThat(uplink.bandwidth()).isCloseTo(38.4e6, withinPercentage(0.2));
    assertThat(uplink.perFile()).isCloseTo(0.266, withinPercentage(0.2));
  }

  @Test
  void recoversPlatformFromExportedScheduleLogs() {
    Path jobLog = directory.resolve("runs.csv");
    Path transferLog = directory.resolve("moves.csv");
    Path platformFile = directory.resolve("grid.json");
    CommandResult.of("export", "mcell", "-H", "mct", "--to", "csv", "-o", jobLog);
    CommandResult.of(
        "export", "mcell", "-H", "mct", "--to", "csv[rows=transfers]", "-o", transferLog);
    assertThat(CommandResult.of("calibrate", jobLog, transferLog, "-o", platformFile).exitCode())
        .isZero();
    Platform expectedPlatform = Datasets.load("mcell").platform();
    Platform calibratedPlatform = PlatformFile.read(platformFile);
    double referenceSpeed =
        calibratedPlatform.sites().get(calibratedPlatform.site("cluster-0")).getMeanSpeed();
    for (int siteIndex : expectedPlatform.getComputeSiteIndexes()) {
      assertThat(
              calibratedPlatform
                      .sites()
                      .get(calibratedPlatform.site(expectedPlatform.getSiteId(siteIndex)))
                      .getMeanSpeed()
                  / referenceSpeed)
          .isCloseTo(expectedPlatform.sites().get(siteIndex).getMeanSpeed(), within(1e-6));
    }
    assertThat(calibratedPlatform.links()).hasSize(5);
    for (Link link : calibratedPlatform.links()) {
      assertThat(link.bandwidth()).isCloseTo(18_750, withinPercentage(0.01));
      assertThat(link.perFile()).isCloseTo(0, within(1e-4));
    }
    assertThat(
            CommandResult.of("compare", "mcell", "-H", "mct", "--platform", platformFile)
                .exitCode())
        .isZero();
  }

  @Test
  void acceptsJobsAndTransfersInOneTable() throws IOException {
    String logText =
        """
        task,type,outcome,site,from,start,end,inputs,outputs,bytes
        t,x,failed,a,,0,1,f,,
        t,x,succeeded,a,,20,25,f,o,
        ,,,a,home,0,3,f,,16
        ,,,a,home,3,7,g;h;i,,8
        """;
    assertThat(CommandResult.of("calibrate", writeFile("log.csv", logText)).stdout())
        .containsPattern("x +1 +5 s")
        .containsPattern("home - a +2 +8 B +1 s");
  }

  @Test
  void siteRuntimeTableReproducesMeasuredTimes() throws IOException {
    Path logFile =
        writeFile("log.csv", "type,site,runtime\n=x,a,10\n=x,b,40\ny,a,30\ny,b,6\ny,b,8\n");
    Path runtimeTable = directory.resolve("times.csv");
    Path platformFile = directory.resolve("grid.json");
    CommandResult.of("calibrate", logFile, "--to", "site-runtimes", "-o", runtimeTable);
    CommandResult.of("calibrate", logFile, "-o", platformFile);
    Path taskTable = writeFile("tasks.csv", "id,type,runtime,parents\nt,=x,1,\nu,y,,t\n");
    assertThat(
            CommandResult.of(
                    "compare",
                    taskTable,
                    "-H",
                    "met",
                    "--json",
                    "--platform",
                    platformFile,
                    "--runtimes",
                    runtimeTable,
                    "--replace-runtimes")
                .stdout())
        .contains("\"makespan\": 17,");
  }

  @Test
  void replacesDatasetRuntimesOnlyWithReplaceOption() throws IOException {
    Path runtimeTable = writeFile("times.csv", "type,runtime\nmcell,2\n");
    assertThat(
            CommandResult.of(
                    "describe", "mcell", "--json", "--runtimes", runtimeTable, "--replace-runtimes")
                .stdout())
        .contains("\"totalWork\": 3200,");
    assertThat(CommandResult.of("describe", "mcell", "--json", "--runtimes", runtimeTable).stdout())
        .contains("\"totalWork\": 320000,");
    assertThat(CommandResult.of("describe", "mcell", "--replace-runtimes").exitCode()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "type,runtime\n",
        "type,runtime\nx,-1\n",
        "type,runtime\nx,soon\n",
        "type,runtime\nx,1\nTotal,1\n",
        "bytes,seconds\n10,0\n",
        "bytes,rate\n10,0\n",
        "from,to,bytes,seconds\na,a,1,1\n"
      })
  void rejectsInvalidLogWithoutWritingOutput(String logText) throws IOException {
    Path outputFile = directory.resolve("out.json");
    CommandResult result =
        CommandResult.of("calibrate", writeFile("log.csv", logText), "-o", outputFile);
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stderr()).hasLineCount(1);
    assertThat(outputFile).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"replay", "contingency", "workqueue"})
  void recoversPlatformFromSimulationTrace(String policy) throws IOException {
    String platformTemplate =
        """
        {"format": "spanwright-platform/1",
         "sites": [{"id": "home"}, {"id": "a", "hosts": [{"speed": %s}]}, {"id": "b", "hosts": [{"speed": %s}]}],
         "links": [{"from": "home", "to": "a", "bandwidth": %s, "perFile": %s, "latency": 0.5},
                   {"from": "home", "to": "b", "bandwidth": %3$s, "perFile": %4$s, "latency": 0.5}]}
        """;
    Path actualPlatformFile =
        writeFile("actual.json", platformTemplate.formatted(0.5, 2, 4e6, 0.25));
    Path initialPlatformFile = writeFile("initial.json", platformTemplate.formatted(1, 1, 1e6, 0));
    Path logFile = directory.resolve("run.csv");
    Path platformFile = directory.resolve("grid.json");
    // The tasks of this dataset have no type, and differ in work and input size.
    CommandResult.of(
        "simulate",
        "stress[shape=own-inputs,tasks=200]",
        "-H",
        "mct",
        "--platform",
        actualPlatformFile,
        "--scenario",
        "faulty",
        "--policy",
        policy,
        "--trace",
        logFile);
    CommandResult result =
        CommandResult.of(
            "calibrate", logFile, "--platform", initialPlatformFile, "-o", platformFile);
    assertThat(result.exitCode()).as(result.stderr()).isZero();
    Platform calibratedPlatform = PlatformFile.read(platformFile);
    assertThat(calibratedPlatform.pool(0).speed()).isCloseTo(0.5, withinPercentage(0.01));
    assertThat(calibratedPlatform.pool(1).speed()).isCloseTo(2, withinPercentage(0.01));
    for (Link link : calibratedPlatform.links()) {
      assertThat(link.bandwidth()).isCloseTo(4e6, withinPercentage(0.01));
      assertThat(link.perFile()).isCloseTo(0.25, withinPercentage(0.01));
    }
  }
}
