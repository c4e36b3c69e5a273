package io.github.spanwright.core.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.spanwright.core.BadInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ByteUnitsTest {
  @ParameterizedTest
  @CsvSource({
    "125e6,125e6",
    "5.06MB/s,5.06e6",
    "1 Gbit/s,125e6",
    "100Mbps,12.5e6",
    "8Mb/s,1e6",
    "2MiB/s,2097152",
    "3 kBps,3000"
  })
  void parsesBandwidths(String text, double bytesPerSecond) {
    assertThat(ByteUnits.parseBandwidth(text)).isEqualTo(bytesPerSecond);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "-5", "fast", "5 MB", "1e999", "1,5MB/s"})
  void rejectsInvalidBandwidths(String text) {
    assertThatThrownBy(() -> ByteUnits.parseBandwidth(text)).isInstanceOf(BadInputException.class);
  }
}
