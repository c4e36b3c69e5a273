package io.github.spanwright.core.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.spanwright.core.forecast.ServerSelection.Estimate;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransferForecastTest {
  private static final long BYTES = 1_200;
  private static final List<String> SERVER_IDS = List.of("near", "far");

  private static Adrm trainModel(Adrm model, double... probesAndThroughputs) {
    for (int i = 0; i < probesAndThroughputs.length; i += 2) {
      model.observe(probesAndThroughputs[i], BYTES, BYTES / probesAndThroughputs[i + 1]);
    }
    return model;
  }

  private static void assertThroughput(
      Adrm model, double probeBandwidth, double expectedThroughput) {
    assertThat(BYTES / model.seconds(probeBandwidth, BYTES))
        .isCloseTo(expectedThroughput, within(1e-9));
  }

  @Test
  void fitsLeastSquaresLine() {
    // The least-squares line through these four points is 3.5 + 1.4 x.
    assertThroughput(trainModel(new Adrm(), 1, 6, 2, 5, 3, 7, 4, 10), 5, 10.5);
  }

  @Test
  void discardsSamplesOutsideWindow() {
    assertThroughput(trainModel(new Adrm(3), 1, 900, 2, 700, 1, 12, 2, 14, 3, 16), 10, 30);
  }

  @Test
  void scalesProbeWithoutEnoughSamples() {
    assertThroughput(new Adrm(), 4, 4);
    assertThroughput(trainModel(new Adrm(), 1, 10, 3, 10), 4, 20);
    assertThroughput(trainModel(new Adrm(), 0.1, 1, 0.1, 2, 0.1, 3), 0.2, 4);
  }

  @Test
  void clampsNegativePrediction() {
    assertThroughput(trainModel(new Adrm(), 9, 10, 10, 20, 11, 30), 1, 2);
    assertThroughput(trainModel(new Adrm(), 9, 30, 10, 20, 11, 10), 50, 10);
  }

  @Test
  void rejectsInvalidArguments() {
    assertThatThrownBy(() -> new Adrm().observe(1, 5, 0)).hasMessageContaining("seconds");
    assertThatThrownBy(() -> new Adrm().seconds(Double.NaN, 5)).hasMessageContaining("bandwidth");
    assertThatThrownBy(() -> new Adrm(0)).hasMessageContaining("window");
  }

  @Test
  void switchesServerUnderCongestion() {
    ServerSelection servers = new ServerSelection();
    for (int round = 0; round < 20; round++) {
      servers.probed("near", round < 10 ? 600 : 100);
      servers.probed("far", 300);
      assertThat(servers.soonest(SERVER_IDS, BYTES))
          .isEqualTo(round < 10 ? new Estimate("near", 2) : new Estimate("far", 4));
    }
    assertThat(servers.rankServers(SERVER_IDS, BYTES).get(1)).isEqualTo(new Estimate("near", 12));
    assertThat(servers.soonest(List.of("near"), BYTES).server()).isEqualTo("near");
  }

  @Test
  void correctsProbesWithTransfers() {
    ServerSelection servers = new ServerSelection();
    servers.probed("near", 600);
    servers.probed("far", 300);
    servers.recordTransfer("near", BYTES, 2);
    servers.recordTransfer("far", BYTES, 1);
    assertThat(servers.soonest(SERVER_IDS, 2 * BYTES)).isEqualTo(new Estimate("far", 2));
    assertThatThrownBy(() -> servers.soonest(List.of("fat"), BYTES))
        .hasMessage("unknown probed server 'fat'; did you mean 'far'?");
  }
}
