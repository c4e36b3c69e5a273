package io.github.spanwright.core.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.spanwright.core.metrics.Outcome;
import io.github.spanwright.core.metrics.Run;
import io.github.spanwright.core.model.Micros;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class MeasurementsTest {
  private static final Platform PLATFORM =
      Platform.builder()
          .site("home")
          .site("east", Pool.of(1, 1))
          .site("west", Pool.of(1, 1))
          .link("home", "east", 1)
          .link("home", "west", 1)
          .build();

  @Test
  void fitsSpeedsAndBandwidthToRun() {
    WorkflowBuilder workflow = Workflow.builder("test");
    workflow.task("small").work(1).reads(workflow.file("input", 60));
    workflow.task("large").work(8);
    Run run =
        Run.builder(Problem.of(workflow.build(), PLATFORM))
            .transfer(PLATFORM.findRoute(0, 1), 0, Micros.of(2), 60, 0)
            .attempt(0, Outcome.SUCCEEDED, 0, 0, Micros.of(2), Micros.of(4), 0)
            .attempt(1, Outcome.FAILED, 0, 0, 0, Micros.of(1), 1)
            .attempt(1, Outcome.SUCCEEDED, 0, 0, Micros.of(1), Micros.of(5), 1)
            .build("test", Micros.of(5));

    Platform calibrated = Calibration.of(new Measurements().add(run), PLATFORM).platform();

    assertThat(calibrated.pool(0).speed()).isCloseTo(0.5, within(1e-9));
    assertThat(calibrated.pool(1).speed()).isCloseTo(2, within(1e-9));
    assertThat(calibrated.links().get(0).bandwidth()).isCloseTo(30, within(1e-9));
  }

  @Test
  void rejectsPartialEstimates() {
    Measurements measurements = new Measurements().run("x", "east", 1);

    assertThatThrownBy(() -> measurements.run("x", "west", 1, OptionalDouble.of(2)))
        .hasMessageContaining("only some runs of 'x'");
  }

  @Test
  void rejectsTransferWithAmbiguousTarget() {
    Measurements measurements = new Measurements().transfer(TimedTransfer.ofIsolated(1, 10, 2));

    assertThatThrownBy(() -> Calibration.of(measurements, PLATFORM))
        .hasMessageContaining("2 links leave 'home'");
  }
}
