package io.github.spanwright.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.datasets.generator.RandomStreamGenerator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StreamDatasetsTest {
  static List<RandomStreamGenerator> getGenerators() {
    return RandomStreamGenerator.listAll();
  }

  @ParameterizedTest
  @MethodSource("getGenerators")
  void randomStreamHasSpecifiedSizeAndSingleSourceAndSink(RandomStreamGenerator generator) {
    Problem problem = Datasets.load(generator.getName());
    Workflow workflow = problem.workflow();
    assertThat(workflow.getTaskCount()).isEqualTo(generator.moduleCount());
    assertThat(workflow.parents().getValueCount()).isEqualTo(generator.edgeCount());
    assertThat(problem.platform().getHostCount()).isEqualTo(generator.nodeCount());
    assertThat(problem.platform().getNetwork().getChannelCount()).isEqualTo(generator.linkCount());
    assertThat(workflow.tasks().stream().filter(task -> task.parents().isEmpty()))
        .singleElement()
        .matches(task -> task.work() == 0 && task.sites().equals(Optional.of(List.of("n0"))));
    assertThat(workflow.tasks().stream().filter(task -> task.children().isEmpty()))
        .singleElement()
        .matches(task -> task.work() == 0 && task.sites().isPresent());
  }

  @Test
  void randomStreamValuesCoverRanges() {
    Problem problem = Datasets.load("stream-20");
    List<Link> links = problem.platform().links();
    assertCoversRange(
        problem.workflow().tasks().stream().mapToDouble(Task::work).filter(work -> work > 0),
        1,
        10);
    assertCoversRange(
        problem.workflow().files().stream().mapToDouble(file -> file.bytes()), 10e6, 100e6);
    assertCoversRange(
        problem.platform().sites().stream().mapToDouble(site -> site.pools().get(0).speed()),
        1,
        10);
    assertCoversRange(links.stream().mapToDouble(Link::bandwidth), 10e6, 100e6);
    assertCoversRange(links.stream().mapToDouble(Link::latency), 0, 0.1);
  }

  private static void assertCoversRange(DoubleStream values, double minValue, double maxValue) {
    double[] sorted = values.sorted().toArray();
    double margin = (maxValue - minValue) / 10;
    assertThat(sorted[0]).isBetween(minValue, minValue + margin);
    assertThat(sorted[sorted.length / 2]).isBetween(minValue + 3 * margin, maxValue - 3 * margin);
    assertThat(sorted[sorted.length - 1]).isBetween(maxValue - margin, maxValue);
  }

  @Test
  void streamIsDeterministicForSeed() {
    double work = Datasets.load("stream-05").workflow().totalWork();
    assertThat(Datasets.load("stream-05").workflow().totalWork()).isEqualTo(work);
    assertThat(
            Datasets.load("stream-05", LoadOptions.defaults().withSeed(2)).workflow().totalWork())
        .isNotEqualTo(work);
    assertThatThrownBy(() -> Datasets.load("stream-05", LoadOptions.defaults().withScale(2)))
        .hasMessageContaining("leave out --scale");
  }

  @Test
  void cyberShakeStreamAggregatesAllPeaks() {
    Problem problem = Datasets.load("cybershake-stream");
    assertThat(problem.platform().getHostCount()).isEqualTo(80);
    assertThat(problem.workflow().task("hazard_curve").parents())
        .hasSize(300)
        .allMatch(task -> task.type().equals("peak_calc"));
    LoadOptions fullPlatformOptions = LoadOptions.defaults().withPlatform("osg-20");
    assertThat(Datasets.load("cybershake-stream", fullPlatformOptions).platform().getHostCount())
        .isEqualTo(2000);
  }

  @Test
  void scamUsesSparseNetwork() {
    Problem problem = Datasets.load("scam[days=20]");
    assertThat(problem.workflow().getTaskCount()).isEqualTo(12);
    assertThat(problem.platform().getHostCount()).isEqualTo(12);
    assertThat(problem.platform().findRoute(0, 11).getHopCount()).isGreaterThan(1);
    assertThat(problem.workflow().task("scam2nc").work()).isEqualTo(60);
  }
}
