package io.github.spanwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import org.junit.jupiter.api.Test;

class BrokenPipeTest {
  @Test
  void exitsWithoutErrorOnBrokenPipe() {
    Writer closedPipe =
        new Writer() {
          @Override
          public void write(char[] buffer, int offset, int length) throws IOException {
            throw new IOException("Broken pipe");
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    StringWriter errorOutput = new StringWriter();
    assertThat(Main.runCommand(closedPipe, errorOutput, false, "list")).isZero();
    assertThat(errorOutput.toString()).isEmpty();
  }
}
